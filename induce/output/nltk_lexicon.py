r"""A lexicon that `nltk.ccg.lexicon.fromstring` reads and NLTK's chart parser can use.

NLTK has no type-changing, coordination or punctuation rule, composes only to degree one, and
accepts only S as a sentence. All of these are compiled into the words' categories.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from induce.category import CONJ, PUNCT, Category, N, S
from induce.derivation import Derivation
from induce.summary import Summary

HEADER = """\
# A CCG lexicon for nltk.ccg.lexicon.fromstring. Parse with nltk.ccg.chart.{rules}.
# Where NLTK cannot read a word, it is percent-encoded: `#` is %23, and `a b` is a%20b.
:- S, N
"""
_UNREADABLE = re.compile(r"[\s#\x00-\x1f]|%(?=[0-9A-Fa-f]{2})|[-=]$|(?<=[-=])>|:(?=[:-])|(?<=.):$")
_COORDINATOR = r"(var\.,var)/.,var"
_AFTER, _BEFORE = r"var\.,var", "var/.,var"


def nltk_token(word: str) -> str:
    """`word` as the lexicon spells it. `urllib.parse.unquote` gives the word back."""
    return _UNREADABLE.sub(lambda m: "".join(f"%{byte:02X}" for byte in m[0].encode()), word)


def lexicon_of_derivations(derivations: Iterable[Derivation]) -> Iterator[str]:
    """Categories with which application alone rebuilds each of `derivations`."""
    lexicon: dict[str, set[str]] = defaultdict(set)
    for derivation in derivations:
        for word, category in _applicative(derivation):
            lexicon[word].add(str(category))
    return _lines(lexicon, "ApplicationRuleSet")


def lexicon_of_grammar(summary: Summary, min_probability: float) -> Iterator[str]:
    raise NotImplementedError


def _applicative(derivation: Derivation) -> Iterator[tuple[str, Category]]:
    """Push the category that each node must have down to the words, starting from S."""
    pending = [(derivation, S)]
    while pending:
        node, wanted = pending.pop()
        if not node.children:
            yield node.word, wanted
            continue
        if len(node.children) == 1:
            pending.append((node.children[0], wanted))
            continue
        left, right = node.children
        if _functor_is_left(node):
            argument = wanted if _modifies(node, left) else _plain(right.category)
            pending += [(right, argument), (left, wanted.taking("/", argument))]
        else:
            argument = wanted if _modifies(node, right) else _plain(left.category)
            pending += [(right, wanted.taking("\\", argument)), (left, argument)]


def _functor_is_left(node: Derivation) -> bool:
    if node.rule == "punct":
        return node.children[1].category != PUNCT
    return node.rule.startswith(">") or node.rule == "conj"


def _modifies(node: Derivation, functor: Derivation) -> bool:
    """Whether `functor` leaves the category of its sister as it is."""
    if node.rule[0] in "<>":
        return functor.category.is_modifier or "B" in node.rule
    return node.rule in ("punct", "join")


def _plain(category: Category) -> Category:
    return N if category in (CONJ, PUNCT) else replace(category, conjunct=False)


def _lines(lexicon: dict[str, set[str]], rules: str) -> Iterator[str]:
    yield HEADER.format(rules=rules)
    for word in sorted(lexicon):
        for category in sorted(lexicon[word], key=lambda text: (len(text), text)):
            yield f"{nltk_token(word)} => {category}\n"
