"""The tags of punctuation marks, which a tagger's weights cannot be trusted to find."""

from collections import Counter
from collections.abc import Mapping, Sequence

from induce.corpus.orthography import is_mark, spelling
from induce.corpus.tagsets import UNKNOWN, guess_universal

_MARK_SHARE = 0.9
"""A tag of no known set counts as punctuation if at least this share of its words are marks."""


class MarkTags:
    """The tags of marks, from each form's rows of (tag, count, features), commonest first."""

    def __init__(
        self, tags: Sequence[str], readings: Mapping[str, Sequence[tuple[int, int, str]]]
    ) -> None:
        words, marks, forms = Counter[str](), Counter[str](), Counter[str]()
        self._seen: dict[str, list[str]] = {}
        for form, rows in readings.items():
            counts = {tags[tag]: count for tag, count, _ in rows}
            words.update(counts)
            if is_mark(form):
                self._seen[form] = list(counts)
                marks.update(counts)
                forms.update(counts.keys())
        self._punctuation = {
            tag
            for tag in marks
            if guess_universal(tag) == "PUNCT"
            or (guess_universal(tag) == UNKNOWN and marks[tag] >= _MARK_SHARE * words[tag])
        }
        # The tag that has most different marks is the likeliest to have one more.
        self._for_unseen = max(
            sorted(self._punctuation), key=lambda tag: (forms[tag], marks[tag]), default="PUNCT"
        )

    def corrected(self, form: str, predicted: str) -> str:
        """Correct a mark's `predicted` tag if the corpus never gave the mark that tag."""
        if not is_mark(form):
            return predicted
        seen = self._seen.get(spelling(form))
        if seen is None:
            return self._for_unseen
        return predicted if predicted in seen else seen[0]
