"""Learn a grammar from the four sentences with which Yonatan Bisk introduces HDP-CCG."""

from induce import Sentence, induce_grammar

CORPUS = [
    "I/PRON ate/VERB cookies/NOUN",
    "she/PRON drank/VERB juice/NOUN",
    "she/PRON ate/VERB quickly/ADV",
    "I/PRON ate/VERB chocolate/NOUN cake/NOUN",
]

sentences = [Sentence.from_text(line) for line in CORPUS]
grammar = induce_grammar(sentences)

for order in grammar.summary().word_order:
    print(f"{order.dependent} before {order.head}: {order.before:.0%}")

for parse in grammar.parse(sentences):
    print(f"\n{parse}")
