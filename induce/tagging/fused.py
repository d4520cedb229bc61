"""Split fused words and clitics as the user does, also on hosts that they have not split."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from induce.corpus.orthography import spelling

LONGEST_TOKEN = 60
_CONTEXT = 3
"""How many of the host's letters beside a clitic are evidence."""
_DOUBT = 1.0
"""A clitic starts with this many words against it, so that one example makes no rule."""
_SMOOTHING = 2.0
_LEAST_CHANCE = 0.5
_SHORTEST_HOST = 2

Words = tuple[str, ...]


class _Rule(NamedTuple):
    """How one end of a token is split. `al` + `mar` has `al` as `written`, and `a el` as `words`.

    For the start of a token, every string and the order of the words are reversed.
    """

    written: str
    restored: str
    """What the host has in place of `written`."""
    words: Words


class _Clitics:
    """The rules for the ends of tokens, and how often each holds where it could."""

    def __init__(self, rules: Mapping[str, _Rule | None], hosts: Counter[str]) -> None:
        """`rules` has each token's rule, and `hosts` in how many tokens each word is found."""
        self._hosts = hosts
        self._by_ending: dict[str, list[_Rule]] = defaultdict(list)
        for rule in sorted(set(filter(None, rules.values()))):
            self._by_ending[rule.written].append(rule)
        self._held: Counter[tuple[_Rule, bool, str]] = Counter()
        self._tried: Counter[tuple[_Rule, bool, str]] = Counter()
        for token, right in rules.items():
            for rule, stem in self._matches(token):
                # A token is no evidence that its own host is a word.
                is_known = hosts[stem + rule.restored] > (rule == right)
                keys = [(rule, is_known, context) for context in _contexts(stem)]
                self._tried.update(keys)
                if rule == right:
                    self._held.update(keys)

    def split(self, token: str) -> Words:
        """Split a token by the rule that is likeliest to hold, if one is likely enough."""
        words: Words = (token,)
        best = _LEAST_CHANCE
        for rule, stem in self._matches(token):
            is_known = self._hosts[stem + rule.restored] > 0
            both = [(rule, known, "") for known in (False, True)]
            held, tried = (sum(counts[key] for key in both) for counts in (self._held, self._tried))
            chance = held / (tried + _DOUBT)
            for context in _contexts(stem):
                key = rule, is_known, context
                chance = (self._held[key] + _SMOOTHING * chance) / (self._tried[key] + _SMOOTHING)
            if chance > best and (held > 1 or is_known):
                best, words = chance, (stem + rule.restored, *rule.words)
        return words

    def _matches(self, token: str) -> Iterator[tuple[_Rule, str]]:
        for cut in range(_SHORTEST_HOST, len(token)):
            for rule in self._by_ending.get(token[cut:], ()):
                yield rule, token[:cut]


class FusedWords:
    """Splits tokens, given the user's splits, their whole words and their loose clitics."""

    def __init__(
        self, fused: Mapping[str, Words], forms: Mapping[str, int], clitics: Collection[str]
    ) -> None:
        self._fused, self._forms, self._clitics = fused, forms, frozenset(clitics)
        hosts = Counter(word for words in fused.values() for word in set(words))
        self._parts = frozenset(hosts)
        whole = [form for form, count in forms.items() if count and len(form) <= LONGEST_TOKEN]
        hosts.update(forms.keys() if fused else ())
        ends: dict[str, _Rule | None] = dict.fromkeys(whole if fused else ())
        starts: dict[str, _Rule | None] = dict.fromkeys(form[::-1] for form in ends)
        for token, words in fused.items():
            starts[token[::-1]], ends[token] = _rules(token, words)
        self._ends = _Clitics(ends, hosts)
        self._starts = _Clitics(starts, Counter({word[::-1]: n for word, n in hosts.items()}))

    def split(self, token: str) -> Words:
        """The words of a token, spelled as it is as far as they can be."""
        if len(token) > LONGEST_TOKEN or " " in token or not (self._fused or self._clitics):
            return (token,)
        spelled = spelling(token)
        words = self._fused.get(spelled) or self._by_rules(spelled)
        words = words if len(words) > 1 else self._at_known_clitics(spelled)
        return _as_typed(words, token) if len(words) > 1 else (token,)

    def _by_rules(self, token: str) -> Words:
        if self._forms.get(token) or token in self._parts:
            return (token,)
        *before, host = _mirrored(self._starts.split(token[::-1]))
        if self._forms.get(host):
            return (*before, host)
        return (*before, *(self._fused.get(host) or self._ends.split(host)))

    def _at_known_clitics(self, token: str) -> Words:
        """Split off a clitic that its apostrophe or hyphen gives away, such as `l'` or `n't`."""
        halves = [(token[:cut], token[cut:]) for cut in range(1, len(token)) if not token.isalpha()]
        is_known = self._forms.get(token)
        for start, end in () if is_known else reversed(halves):
            if start in self._clitics and start[-1] in "'-" and end[0].isalnum():
                return (start, *self._at_known_clitics(end))
        for start, end in halves:
            # A corpus that splits off `'s` may still hold an `it's` that stands for `its`.
            is_whole = is_known and not (end[0] == "'" and start in self._forms)
            if (
                end in self._clitics
                and end[-1] not in "'-"
                and start[-1].isalnum()
                and not is_whole
            ):
                return (*self._at_known_clitics(start), end)
        return (token,)


def _contexts(stem: str) -> list[str]:
    return [stem[len(stem) - size :] for size in range(min(_CONTEXT, len(stem)) + 1)]


def _mirrored(words: Sequence[str]) -> Words:
    return tuple(word[::-1] for word in reversed(words))


def _rules(token: str, words: Words) -> tuple[_Rule | None, _Rule | None]:
    """The rules for a token's start and end. Its host is the word that it shares most with."""
    matches = [SequenceMatcher(None, token, word).find_longest_match() for word in words]
    index = max(range(len(words)), key=lambda index: matches[index].size)
    host, (start, offset, size) = words[index], matches[index]
    first = _Rule(token[:start][::-1], host[:offset][::-1], _mirrored(words[:index]))
    last = _Rule(token[start + size :], host[offset + size :], words[index + 1 :])
    if size < _SHORTEST_HOST:
        return None, None
    return first if first.words else None, last if last.words else None


def _as_typed(words: Words, token: str) -> Words:
    """Give words the letters that the token has for them. The others follow its case and form."""
    typed: list[str] = []
    start = 0
    for word in words:
        spans = ((start, end) for end in range(len(token), start, -1))
        span = next((span for span in spans if spelling(token[slice(*span)]) == word), None)
        if span is None and word is words[-1]:
            spans = ((first, len(token)) for first in range(start, len(token)))
            span = next((span for span in spans if spelling(token[span[0] :]) == word), None)
        if span:
            word, start = token[slice(*span)], span[1]
        else:
            if token.isupper() and len(token) > 1:
                word = word.upper()
            elif token[0].isupper() and not typed:
                word = word.capitalize()
            if not unicodedata.is_normalized("NFC", token):
                word = unicodedata.normalize("NFD", word)
        typed.append(word)
    return tuple(typed)
