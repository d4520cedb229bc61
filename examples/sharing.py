"""Why share: a verb that is common in one frame is expected in frames it never had."""

import math

from induce import Sentence, Settings, induce_grammar

CORPUS = (
    ["I/PRON ate/VERB cookies/NOUN"] * 9
    + ["she/PRON drank/VERB juice/NOUN"]
    + ["she/PRON slept/VERB"] * 3
)
NEW = ["she/PRON ate/VERB", "she/PRON drank/VERB"]

for name, settings in (("sharing", Settings()), ("no sharing", Settings(sharing=False))):
    grammar = induce_grammar(map(Sentence.from_text, CORPUS), settings)
    ate, drank = (parse.log_probability for parse in grammar.parse(map(Sentence.from_text, NEW)))
    print(f"With {name}, 'she ate' is {math.exp(ate - drank):.1f} times as likely as 'she drank'.")
