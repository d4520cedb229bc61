"""The sentences and the lexicon as compact JSON, from which the page's scripts draw."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from markupsafe import Markup

from induce.ccg.derivation import Parse
from induce.ccg.drawing.interlinear import gloss_lines, recording
from induce.ccg.drawing.proof import is_right_to_left
from induce.corpus.metadata import metadata_of
from induce.corpus.orthography import plain_letter
from induce.corpus.review import is_unchecked
from induce.output.lexicon import Row
from induce.output.report.sample import confidence
from induce.scoring.labels import scored_arcs

SENTENCE_BYTES, WORD_BYTES, TAG_BYTES = 2_400_000, 1_600_000, 200_000
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


class PageData:
    """The data that the page embeds, each part cut at its budget of bytes."""

    def __init__(
        self,
        parses: Sequence[Parse],
        words: Mapping[str, Sequence[Row]],
        tags: Mapping[str, Sequence[Row]],
        score_labels: bool,
    ) -> None:
        self._names: dict[str, int] = {}
        self._score_labels = score_labels
        scored = {n: parse for n, parse in enumerate(parses) if _is_scored(parse)}
        arcs = scored_arcs(
            [parse.sentence for parse in scored.values()],
            [parse.heads for parse in scored.values()],
            [parse.relations for parse in scored.values()],
        )
        self._arcs = dict(zip(scored, arcs, strict=True))
        # If not all fit, the most confident are the ones to go.
        ranked = sorted(enumerate(parses), key=lambda item: confidence(item[1]))
        self.sentences = _within((self._sentence(*item) for item in ranked), SENTENCE_BYTES)
        self.quoted_words = sum(len(parse.heads) for _, parse in ranked[: len(self.sentences)])
        self.words = _within(map(self._entry, words.values()), WORD_BYTES)
        self.tags = _within(map(self._entry, tags.values()), TAG_BYTES)

    @property
    def text(self) -> Markup:
        """The data as JSON that is safe inside a script element."""
        parts = {"sentences": self.sentences, "words": self.words, "tags": self.tags}
        lists = "".join(f',"{key}":[{",".join(items)}]' for key, items in parts.items())
        plain = {letter: plain_letter(letter) for letter in sorted(set(_base_letters(lists)))}
        plain = {letter: typed for letter, typed in plain.items() if typed != letter}
        return Markup(f'{{"names":{_json(list(self._names))},"plain":{_json(plain)}{lists}}}')

    def _name(self, text: str) -> int:
        """Give the index of `text` in `names`, where each recurring string is written once."""
        return self._names.setdefault(text, len(self._names))

    def _entry(self, rows: Sequence[Row]) -> list[Any]:
        return [
            rows[0].name,
            *(
                [
                    self._name(row.value),
                    *_percents((row.probability, row.low or 0, row.high or 0)),
                    round(row.expected_count, 1),
                    *row.examples,
                ]
                for row in rows
            ),
        ]

    def _sentence(self, position: int, parse: Parse) -> dict[str, Any]:
        sentence, name = parse.sentence, self._name
        place = re.split(r"[/\\]", sentence.place)[-1]
        record = {
            "id": sentence.sent_id or place,
            "position": position,
            "confidence": round(100 * confidence(parse)),
            "words": sentence.words,
            "tags": list(map(name, sentence.tags)),
            "heads": list(map(int, parse.heads)),
            "labels": list(map(name, parse.relations)),
            "p": _percents(parse.head_confidence),
            "pLabel": _percents(parse.relation_confidence),
            # Children first, three numbers a node: its category, its rule and how many children.
            "steps": [
                number
                for node in parse.derivation.nodes()
                for number in (name(str(node.category)), name(node.rule), len(node.children))
            ],
        }
        optional = {
            "place": sentence.sent_id and place,
            "glosses": [list(map(name, line)) for line in gloss_lines(sentence)],
            "translations": list(metadata_of(sentence).translations.values()),
            "recording": recording(sentence),
            "unseen": sorted(map(int, {*parse.unseen_words, *parse.unseen_tags})),
            "derived": parse.derivation_heads != parse.heads
            and [*map(int, parse.derivation_heads)],
            "fragments": not parse.complete,
            "taught": parse.taught,
            "tagged": sentence.predicted_tags,
            "rtl": is_right_to_left("".join(sentence.words)),
        }
        record |= {key: value for key, value in optional.items() if value}
        return record | self._gold(position, parse)

    def _gold(self, position: int, parse: Parse) -> dict[str, Any]:
        """Give the gold tree, and marks: 1 for a wrong head plus 2 for a wrong label, or `-`."""
        sentence = parse.sentence
        if sentence.heads is None or position not in self._arcs:
            return {}
        marks, labels = ["-"] * len(sentence), list(sentence.relations or "_" * len(sentence))
        for i, arc in self._arcs[position].items():
            if arc.gold:  # under the name that the table of relations searches for
                labels[i] = arc.gold + "".join(labels[i].partition(":")[1:])
            wrong_label = self._score_labels and arc.gold not in ("", arc.predicted)
            marks[i] = str((0 if arc.head_right else 1) + (2 if wrong_label else 0))
        return {
            "goldHeads": list(map(int, sentence.heads)),
            "goldLabels": list(map(self._name, labels)),
            "marks": "".join(marks),
        }


def _base_letters(text: str) -> str:
    """The letters of a text as the page's search sees them, with their accents set apart."""
    return unicodedata.normalize("NFKD", "".join(set(text)).lower() + "σς")


def _is_scored(parse: Parse) -> bool:
    return parse.sentence.heads is not None and not (parse.taught or is_unchecked(parse.sentence))


def _percents(shares: Iterable[float]) -> list[int]:
    return [round(100 * share) for share in shares]


def _json(value: object) -> str:
    return _ENCODER.encode(value).replace("<", "\\u003c")


def _within(records: Iterable[object], budget: int) -> list[str]:
    kept = []
    for text in map(_json, records):
        budget -= len(text.encode()) + 1
        if budget < 0:
            break
        kept.append(text)
    return kept
