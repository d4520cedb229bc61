"""Words that negate, quantify or hedge. Inclusion cannot follow them, so they are never scored."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import chain

from entail.phrases import NOMINAL
from entail.space import Space
from entail.text.language import QUANTIFIERS, Language, english
from induce.system.errors import InputError

_NEGATIVE_CLITIC = re.compile(r"(?i)(?<=\w)n['’]t\b")
_PUNCTUATION = '.,;:!?"“”()[]'


def phrase_words(text: str) -> list[str]:
    """Split a phrase into words, without the punctuation around them and with "n't" apart."""
    words = (word.strip(_PUNCTUATION) for word in _NEGATIVE_CLITIC.sub(" n't", text).split())
    return [word for word in words if word]


class Operators:
    """Recognises negations, quantifiers and hedges, by a space's corpus and its language files."""

    def __init__(self, space: Space, language: Language | None = None) -> None:
        self._space = space
        self._languages = [language or space.language, *([english()] if space.is_english else [])]

    def first_in(self, words: Sequence[str]) -> str | None:
        """Find the first word, or else idiom, of a phrase that negates or quantifies."""
        forms = [_form(word) for word in words]
        singles = (form for form in forms if self._is_operator(form, len(forms) == 1))
        text = f" {' '.join(forms)} "
        idioms = (spelling for spelling in self._long_spellings if f" {spelling} " in text)
        return next(chain(singles, idioms), None)

    def require_none(self, words: Sequence[str]) -> None:
        if operator := self.first_in(words):
            raise self._refusal(words, operator, "a negation or a quantifier")

    def without_articles(self, words: Sequence[str]) -> list[str]:
        """Drop a phrase's articles and particles, but refuse any that may negate or quantify."""
        tags = [self._usual_tag(word) for word in words]
        for word, tag in zip(words, tags, strict=True):
            if tag in ("DET", "PART"):
                self._require_harmless(words, word, tag)
        return [word for word, tag in zip(words, tags, strict=True) if tag not in ("DET", "PART")]

    def require_composable(self, words: Sequence[str], tags: Sequence[str]) -> None:
        """Refuse any word that composing along a derivation would wrongly drop or intersect."""
        for word, tag in zip(map(_form, words), tags, strict=True):
            if tag == "VERB":
                row = self._space.find(word, tag)
                lemma = word if row is None else self._space.lemmas[row]
                if tags.count("VERB") > 1 and {word, lemma} & self._listed(
                    "denial", "hedge", "governor"
                ):
                    raise self._refusal(words, word, "a verb that does not assert its clause")
            elif tag not in NOMINAL:
                self._require_harmless(words, word, tag)

    def _require_harmless(self, words: Sequence[str], word: str, tag: str) -> None:
        form = _form(word)
        if form in self._articles:
            return
        if form in self._listed("hedge"):
            raise self._refusal(words, form, "a word that does not assert what it governs")
        if tag in ("DET", "NUM") or (tag != "ADJ" and not self._listed("negation")):
            raise self._refusal(words, form, "a negation or a quantifier")

    def _is_operator(self, form: str, is_alone: bool) -> bool:
        if form in self._operators:
            return True
        if is_alone or form in self._articles:
            return False
        tag = self._usual_tag(form)
        if form in self._listed("denial"):
            return tag not in ("VERB", *NOMINAL)
        return tag in ("DET", "NUM") or form in self._listed("number") or form.isdigit()

    def _refusal(self, words: Sequence[str], word: str, kind: str) -> InputError:
        phrase = f"In '{' '.join(words)[:80]}', '{word[:40]}'"
        if word in self._operators or self._listed("negation"):
            return InputError(
                f"{phrase} is {kind}. The score compares contexts, which cannot show that, so it "
                "would be wrong. `entail judge` follows such words, and gives a verdict."
            )
        return InputError(
            f"{phrase} may be {kind}, which the score cannot follow: the space is not English, and "
            "no language file lists its negations and articles. Leave the word out, or give "
            "--language FILE."
        )

    def _usual_tag(self, word: str) -> str:
        counts = self._space.tag_counts(word)
        return counts.most_common(1)[0][0] if counts else ""

    def _listed(self, *kinds: str) -> set[str]:
        """Collect the words that any of the languages lists under these kinds."""
        tables = [
            language.words | language.quantifiers | language.unasserting
            for language in self._languages
        ]
        return {word for table in tables for kind in kinds for word in table.get(kind, ())}

    @cached_property
    def _operators(self) -> set[str]:
        words = self._listed("negation", "operator", "condition", "disjunction")
        words |= self._listed(*(kind for kind in QUANTIFIERS if kind != "plain"))
        for language in self._languages:
            words |= {old for old, new in language.spellings.items() if words & set(new.split())}
        return words | set(self._space.marked.get("operator", ()))

    @cached_property
    def _long_spellings(self) -> list[str]:
        return sorted(words for words in self._operators if " " in words)

    @cached_property
    def _articles(self) -> set[str]:
        articles = self._listed("plain") | set(self._space.marked.get("article", ()))
        return articles - self._listed("number")


def _form(word: str) -> str:
    """Put a word in lower case, and remove any tag, as in `signs/VERB`."""
    return (word.rpartition("/")[0] or word).lower().replace("’", "'")
