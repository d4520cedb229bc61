r"""A lexicon that `nltk.ccg.lexicon.fromstring` reads and NLTK's chart parser can use.

NLTK has no type-changing, coordination or punctuation rule, composes only to degree one, and
accepts only S as a sentence. Its modifiers do not pass on the features of what they modify. All of
these are compiled into the words' categories.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from induce.ccg.category import ATOMS, CONJ, PUNCT, Category, N, S
from induce.ccg.derivation import Derivation
from induce.grammar.summary import Summary

HEADER = """\
# A CCG lexicon for nltk.ccg.lexicon.fromstring. Parse with nltk.ccg.chart.{rules}.
# Where NLTK cannot read a word, it is percent-encoded: `#` is %23, and `a b` is a%20b.
:- {atoms}
"""
_FEATURE = re.compile(r"(?<=\[)[^]]+")
_NIBBLES = str.maketrans("0123456789abcdef", "ABCDEFGHIJKLMNOP")
_UNREADABLE = re.compile(r"[\s#\x00-\x1f]|%(?=[0-9A-Fa-f]{2})|[-=]$|(?<=[-=])>|:(?=[:-])|(?<=.):$")
_COORDINATOR = r"(var\.,var)/.,var"
_AFTER, _BEFORE = r"var\.,var", "var/.,var"
_PUNCTUATION = {
    ". ! ? ... … 。 ؟": (r"S\.,S", r"S\.,N"),
    ", ; : ) ] } '' ’ ” » ، ؛ 、 」": (_AFTER,),
    "( [ { `` ‘ „ ¿ ¡ 「": (_BEFORE,),
    "\" ' “ « - -- – — /": (_AFTER, _BEFORE),
}
_FEWEST_USES = 0.5
_LEAST_SHARE, _ALWAYS_KEPT = 0.05, 6
"""Each type change and feature multiplies the entries, so those with a smaller share are left out,
except for the few commonest changes."""
_LONGEST_MODIFIED = 60
"""A modifier's category is twice as long as its host's, and a chain of them must stop doubling."""


def nltk_token(word: str) -> str:
    """Spell `word` as the lexicon does. `urllib.parse.unquote` gives the word back."""
    return _UNREADABLE.sub(lambda m: "".join(f"%{byte:02X}" for byte in m[0].encode()), word)


def nltk_feature(feature: str) -> str:
    """Spell a feature in ASCII letters. Each other byte becomes two capitals, from A to P."""
    return re.sub("[^a-z]", lambda m: m[0].encode().hex().translate(_NIBBLES), feature)


def lexicon_of_derivations(derivations: Iterable[Derivation]) -> Iterator[str]:
    """Write the categories with which application alone rebuilds each of `derivations`."""
    lexicon: dict[str, set[str]] = defaultdict(set)
    for derivation in derivations:
        for word, category in _applicative(derivation):
            lexicon[word].add(str(category))
    return _lines(lexicon, "ApplicationRuleSet")


def lexicon_of_grammar(summary: Summary, min_probability: float) -> Iterator[str]:
    """Write each training word with the categories that have `min_probability` of its uses."""
    uses: dict[str, dict[Category, float]] = defaultdict(lambda: defaultdict(float))
    for entry in summary.entries:
        uses[entry.word][entry.category] += entry.count
    results = _results(summary)
    changes, atoms = _type_changes(summary, results), _usual_atoms(results)
    compiled = cache(lambda category: list(_compiled(category, changes, atoms)))
    lexicon: dict[str, set[str]] = defaultdict(set)
    for word, counts in uses.items():
        enough = min(min_probability * sum(counts.values()), max(counts.values()))
        spelled = {
            text
            for category, count in counts.items()
            if count >= enough
            for text in compiled(category)
        }
        # The grammar ignores letter case, but NLTK does not.
        lexicon[word] |= spelled
        lexicon[word.capitalize()] |= spelled
    for marks, categories in _PUNCTUATION.items():
        for mark in marks.split():
            lexicon[mark].update(categories)
    return _lines(lexicon, "DefaultRuleSet")


def _results(summary: Summary) -> Counter[Category]:
    """Count the words that can grow into each category, by taking their arguments."""
    uses, results = Counter[Category](), Counter[Category]()
    for entry in summary.entries:
        uses[entry.category] += round(entry.count)
    for category, count in uses.items():
        results[category] += count
        while category.result and not category.bare.is_modifier:
            category = category.result
            results[category] += count
    return results


def _type_changes(summary: Summary, results: Counter[Category]) -> list[tuple[Category, Category]]:
    r"""List the usual type changes. Of X => X/X and X => X\X, one parses for both."""
    kept: dict[tuple[Category, Category | None], tuple[Category, Category]] = {}
    for source, target, count in sorted(summary.type_changes, key=lambda change: -change[2]):
        is_usual = len(kept) < _ALWAYS_KEPT or count >= _LEAST_SHARE * results[source]
        if is_usual and count >= _FEWEST_USES and target.target.atom not in (CONJ.atom, PUNCT.atom):
            if target.conjunct:
                target = _plain(target).taking("\\", _plain(target))
            key = (source, None if target.result == source else target)
            kept.setdefault(key, (source, target))
    return list(kept.values())


def _usual_atoms(results: Counter[Category]) -> list[Category]:
    """List the atoms with a feature that has a fair share of its atom's uses."""
    totals = Counter[str]()
    for category, count in results.items():
        totals[category.atom] += count
    usual = (c for c, count in results.items() if count >= _LEAST_SHARE * totals[c.atom])
    return [category for category in usual if category.feature]


def _compiled(
    category: Category, changes: list[tuple[Category, Category]], atoms: list[Category]
) -> Iterator[str]:
    r"""Spell a category with the type changes folded into its result: `N/N` gains `(S\S)/N`.

    A modifier also gains a version for each of `atoms`, such as `N[erg]/N[erg]`.
    """
    if category == CONJ:
        yield _COORDINATOR
        return
    if category.target in (CONJ, PUNCT):
        yield from (_AFTER, _BEFORE)
        return
    yield str(category)
    core = category.core
    for atom in atoms:
        if core.argument == atom.bare:
            yield str(_with_result(category, core, atom.taking(core.slash, atom)))
    for source, target in changes:
        # A modifier of N is also one of N[ine], and must make its change for it.
        old = source.bare if core.argument == source.bare else source
        yield str(_with_result(category, old, target))


def _with_result(category: Category, old: Category, new: Category) -> Category:
    if category == old or category.result is None:
        return new if category == old else category
    return replace(category, result=_with_result(category.result, old, new))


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
            argument = wanted if _modifies(node, left, wanted) else _plain(right.category)
            pending += [(right, argument), (left, wanted.taking("/", argument))]
        else:
            argument = wanted if _modifies(node, right, wanted) else _plain(left.category)
            pending += [(right, wanted.taking("\\", argument)), (left, argument)]


def _functor_is_left(node: Derivation) -> bool:
    if node.rule == "punct":
        return node.children[1].category != PUNCT
    return node.rule.startswith(">") or node.rule == "conj"


def _modifies(node: Derivation, functor: Derivation, wanted: Category) -> bool:
    """Whether `functor` is to leave the category of its sister as it is."""
    if len(str(wanted)) > _LONGEST_MODIFIED:
        return False
    if node.rule[0] in "<>":
        return functor.category.is_modifier
    return node.rule in ("punct", "join")


def _plain(category: Category) -> Category:
    return N if category in (CONJ, PUNCT) else replace(category, conjunct=False)


def _lines(lexicon: dict[str, set[str]], rules: str) -> Iterator[str]:
    yield HEADER.format(rules=rules, atoms=", ".join(ATOMS))
    categories = set().union(*lexicon.values())
    for feature in sorted({name for text in categories for name in _FEATURE.findall(text)}):
        if nltk_feature(feature) != feature:
            yield f"# [{nltk_feature(feature)}] stands for [{feature}].\n"
    spelled = {text: _FEATURE.sub(lambda m: nltk_feature(m[0]), text) for text in categories}
    for word in sorted(lexicon):
        token = nltk_token(word)
        for category in sorted(lexicon[word], key=lambda text: (len(text), text)):
            yield f"{token} => {spelled[category]}\n"
