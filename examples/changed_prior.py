"""Change the NumPyro model: let each category stray further from its tag's base distribution."""

import numpyro
import numpyro.distributions as dist

from induce import Sentence, induce_grammar
from models import hdp
from models.dirichlet import LogDirichlet
from models.sticks import broken_pieces, stick_weights
from models.structure import Cells, Structure

CORPUS = [
    "I/PRON ate/VERB cookies/NOUN",
    "she/PRON drank/VERB juice/NOUN",
    "she/PRON ate/VERB quickly/ADV",
    "I/PRON ate/VERB chocolate/NOUN cake/NOUN",
]


def prior(structure: Structure) -> Cells:
    """`hdp.prior`, with another Beta for the words' sticks and a hundredth of their alpha."""
    families = dict(structure.families)
    words = families.pop("word")
    drawn = {name: hdp.draw(name, family) for name, family in families.items()}
    cuts = len(broken_pieces(words.sticks))
    breaks = numpyro.sample("word_breaks", dist.Beta(2.0, 4.0).expand([cuts]).to_event(1))
    around = words.around(stick_weights(breaks, words.sticks))
    return drawn | {"word": numpyro.sample("word", LogDirichlet(around / 100, words.rows))}


sentences = [Sentence.from_text(line) for line in CORPUS]
for name, chosen_prior in (("default", hdp.prior), ("changed", prior)):
    grammar = induce_grammar(sentences, prior=chosen_prior)
    table = grammar.category_given("word")
    of_drank = {category: p for (word, category), (p, *_) in table.items() if word == "drank"}
    best = max(of_drank, key=of_drank.get)
    print(f"{name}: ELBO {grammar.elbo[-1]:.1f}, p({best} given drank) = {of_drank[best]:.2f}")
