"""Turn the aligned lines of a Toolbox record into words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from induce.readers.interlinear.analyses import Cell, analysed_words, analyses_of
from induce.readers.interlinear.record import Record, Word, segmented
from induce.readers.interlinear.toolbox_columns import paired, token_count, tokens_of, under
from induce.readers.standard_format import Field

_VALUES = {"gloss": "glosses", "tag": "tags"}

_Block = dict[str, list[str]]
"""The lines of each role that stand over one another."""
_Result = tuple[list[Word], list[str]]
"""Words, and the ways in which their tiers fail to line up."""


@dataclass
class Aligner:
    """How a file's tiers stand to one another."""

    roles: dict[str, str]
    """The role of each marker that is aligned: `words`, `morphemes`, `gloss` or `tag`."""
    on_words: frozenset[str]
    """The roles that have a value for each word, though the file has morphemes."""
    inventory: Counter[str]
    """How often the file has each tag."""

    def add_words(self, record: Record, fields: Sequence[Field]) -> None:
        """Give a record its words. If its tiers do not line up, they are kept among its notes."""
        fields = [field for field in fields if field.marker in self.roles and any(field.lines)]
        results = [self._words(self._block(part)) for part in self._unwrapped(fields)]
        words = [word for part, _ in results for word in part]
        faults = [fault for _, part in results for fault in part]
        if faults and len(results) > 1:
            # Once a text has been edited, its lines may wrap at other words than its morphemes.
            words, faults = max((words, faults), self._words(self._block(fields)), key=_success)
        record.words, record.misalignment = words, "; ".join(faults[:2])
        for marker, role in self.roles.items() if faults else ():
            if role != "words":
                line = " ".join(field.text for field in fields if field.marker == marker)
                record.notes.append((marker, line))

    def _unwrapped(self, fields: list[Field]) -> Iterator[list[Field]]:
        """Split a wrapped record where its text line starts again."""
        starts = [i for i, field in enumerate(fields) if self.roles[field.marker] == "words"]
        cuts = [start for start, last in zip(starts[1:], starts, strict=False) if start > last + 1]
        for start, end in zip([0, *cuts], [*cuts, len(fields)], strict=True):
            yield fields[start:end]

    def _block(self, fields: list[Field]) -> _Block:
        block: _Block = {role: [] for role in ("words", "morphemes", *_VALUES)}
        for field in fields:
            block[self.roles[field.marker]].append(" ".join(field.lines))
        return block

    def _words(self, block: _Block) -> _Result:
        text, segmentation = " ".join(block["words"]), " ".join(block["morphemes"])
        tokens, forms, faults = tokens_of(text), tokens_of(segmentation), list[str]()
        on_words = [role for role in _VALUES if tokens and (role in self.on_words or not forms)]
        values = (
            [""] * len(forms)
            if role in on_words
            else self._values(block, "morphemes", role, faults)
            for role in _VALUES
        )
        cells = [Cell(*cell) for cell in zip(forms, *values, strict=True)]
        words, fault = analysed_words(tokens, analyses_of(cells, tokens))
        if fault and (columns := under(text, segmentation)):
            analyses = [cells[column.start : column.stop] for column in columns if column]
            words, fault = max((words, fault), analysed_words(tokens, analyses), key=_success)
        for role in on_words if len(words) == len(tokens) else ():
            for word, value in zip(words, self._values(block, "words", role, faults), strict=True):
                setattr(word, role, value)
        for word in () if forms else words:
            # The text line may itself be split into morphemes.
            parts = segmented(word.form, word.gloss, word.tag)
            if len(parts) > 1 and parts[0].gloss:
                word.morphemes, word.tag = parts, "" if parts[0].tag else word.tag
        return words, [*faults, fault] if fault else faults

    def _values(self, block: _Block, base: str, role: str, faults: list[str]) -> list[str]:
        """Return the gloss or the tag under each token of the `base` tier."""
        uppers, lowers = block[base], block[role]
        if len(uppers) != len(lowers):
            uppers, lowers = [" ".join(uppers)], [" ".join(lowers)]
        values = []
        for upper, lower in zip(uppers, lowers, strict=True):
            found = lower and paired(upper, lower, self.inventory if role == "tag" else None)
            if lower and not found:
                counts = token_count(upper), token_count(lower)
                faults.append(f"{base} {counts[0]}, {_VALUES[role]} {counts[1]}")
            values += found or [""] * len(tokens_of(upper))
        return values


def _success(result: tuple[list[Word], Sequence[str]]) -> tuple[int, int, bool]:
    words, faults = result
    glossed = sum(any(part.gloss for part in word.morphemes) for word in words)
    return glossed, sum(bool(word.morphemes) for word in words), not faults
