"""Tell English glosses from others. They have too few function words for `language_of`."""

import re
from collections.abc import Iterable
from itertools import islice

# Common words of English prose and glosses that neighbouring languages do not spell alike.
_COMMON = (
    "the and of that this with they she it his you are were be not there what when then from have "
    "had my will would him them go went say said see make take give eat know want one two child "
    "woman house water"
)
_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE, _SHARE = 2000, 0.04


def reads_as_english(texts: Iterable[str]) -> bool:
    """Whether common English words make up a fair share of the texts, abbreviations aside."""
    words = (word for text in texts for word in _WORD.findall(text) if not word.isupper())
    sample = [word.lower() for word in islice(words, _SAMPLE)]
    common = set(_COMMON.split())
    return sum(word in common for word in sample) > _SHARE * len(sample)
