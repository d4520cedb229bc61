"""From glossed text to trees, with no tag and no tree given.

python examples/glossed_text.py [FILE]

FILE may be from FLEx, Toolbox or ELAN. The default is a Toolbox file of 40 sentences in Velmuri,
a language invented for this example.
"""

import sys
from pathlib import Path

from induce import induce_grammar, read_corpus

VELMURI = Path(__file__).parent / "velmuri.txt"

text = list(read_corpus(sys.argv[1:] or VELMURI))
grammar = induce_grammar(text)  # the tagger reads the glosses

for parse in grammar.parse(text[:3]):
    print(parse)
    print("Confidence in each head:", *(f"{share:.0%}" for share in parse.head_confidence), "\n")

for order in grammar.summary().word_order:
    print(f"{order.dependent} before {order.head}: {order.before:.0%}")
