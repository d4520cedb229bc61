"""Read a tagged corpus, induce a grammar, save and load it, then parse and score.

python examples/own_corpus.py [CORPUS]
"""

import sys
import tempfile
from pathlib import Path

from induce import Grammar, Settings, accuracy, induce_grammar, read_corpus

TOY = Path(__file__).parent.parent / "tests" / "fixtures" / "toy.conllu"

sentences = list(read_corpus(sys.argv[1:] or TOY))
test = sentences[::5]
train = [sentence for number, sentence in enumerate(sentences) if number % 5]

with tempfile.TemporaryDirectory() as folder:
    induce_grammar(train, Settings(seed=1)).save(Path(folder) / "grammar.npz")
    grammar = Grammar.load(Path(folder) / "grammar.npz")

parses = list(grammar.parse(test))
print(parses[0], parses[0].derivation.to_nltk(), sep="\n\n")

# Heads are never used in training, and are needed only here.
if all(sentence.heads for sentence in test):
    print("\ninduced:     ", accuracy(test, [parse.heads for parse in parses]))
    print("attach right:", accuracy(test, [[*range(2, len(s) + 1), 0] for s in test]))
