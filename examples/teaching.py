"""The teaching loop: learn, ask what to correct, correct it, and learn again.

python examples/teaching.py [TREEBANK.conllu]

The file's own trees stand in for a linguist's corrections. A third of it is kept for scoring.
"""

import sys
from pathlib import Path

from induce import Sentence, accuracy, induce_grammar, read_corpus, suggest

TOY = Path(__file__).parent.parent / "tests" / "fixtures" / "toy.conllu"
ROUNDS, COUNT = 2, 10

sentences = list(read_corpus(sys.argv[1] if len(sys.argv) > 1 else TOY))
test = sentences[::3]
text = [sentence for number, sentence in enumerate(sentences) if number % 3]
corrections = {sentence.words: sentence for sentence in text}

trees: list[Sentence] = []
for _ in range(1 + ROUNDS):
    grammar = induce_grammar(text, trees=trees)  # it reads no heads but those of `trees`
    parses = [parse for parse in grammar.parse(test) if not parse.taught]
    score = accuracy([p.sentence for p in parses], [p.heads for p in parses])["all"]
    print(f"{len(trees):3} trees: {score:.1f}% of heads right")
    trees += [corrections[parse.sentence.words] for parse in suggest(grammar, text, COUNT)]

print(next(grammar.parse(" ".join(test[0].words))))
