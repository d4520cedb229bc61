"""JSON: an array with one sentence a line."""

import json
import math
from collections.abc import Iterable, Iterator
from typing import Any

from induce.ccg.derivation import Derivation, Parse
from induce.ccg.drawing.proof import steps
from induce.ccg.predicates import Predicate
from induce.corpus.metadata import metadata_of, morpheme_tags
from induce.corpus.sentence import Sentence

_dumps = json.JSONEncoder(ensure_ascii=False).encode


def json_array(parses: Iterable[Parse]) -> Iterator[str]:
    return json_lines(map(json_record, parses))


def json_record(parse: Parse) -> str:
    return _dumps(
        {
            "words": parse.sentence.words,
            "tags": parse.sentence.tags,
            "universal_tags": parse.universal_tags,
            "predicted_tags": parse.sentence.predicted_tags,
            "tag_confidence": _tag_confidence(parse.sentence),
            "log_probability": _rounded(parse.log_probability),
            "unseen_words": [int(position) for position in parse.unseen_words],
            "unseen_tags": [int(position) for position in parse.unseen_tags],
            "taught": parse.taught,
            **_annotations(parse.sentence),
            **_analysis(parse),
            "alternatives": [_analysis(other) for other in parse.alternatives],
        }
    )


def json_samples(derivations: Iterable[Derivation]) -> Iterator[str]:
    return json_lines(
        _dumps(
            {
                "words": [leaf.word for leaf in derivation.leaves()],
                "tags": [leaf.tag for leaf in derivation.leaves()],
                "derivation": _steps(derivation),
            }
        )
        for derivation in derivations
    )


def json_lines(records: Iterable[str]) -> Iterator[str]:
    """Make an array of records that have been written."""
    separator = "["
    for record in records:
        yield f"{separator}\n{record}"
        separator = ","
    yield "[]\n" if separator == "[" else "\n]\n"


def _steps(derivation: Derivation) -> list[dict[str, Any]]:
    """List the steps flat, children first, since JSON readers refuse a long sentence's nesting."""
    return [
        {"category": str(step.node.category), "rule": step.node.rule, "span": step.span}
        for step in steps(derivation)
    ]


def _tag_confidence(sentence: Sentence) -> list[float | None] | None:
    """List p(the tag is right), which is 1 for a tag that was given."""
    if sentence.tag_confidence is None:
        return None
    cells = zip(sentence.tags, sentence.given_tags, sentence.tag_confidence, strict=True)
    return [1.0 if tag == given else _rounded(p) for tag, given, p in cells]


def _annotations(sentence: Sentence) -> dict[str, Any]:
    """Gather what else the input says of a sentence, with null for whatever it lacks."""
    names = "fine_tags", "lemmas", "features", "glosses", "morphemes", "morpheme_glosses"
    columns = {name: getattr(sentence, name) for name in names}
    columns["morpheme_tags"] = morpheme_tags(sentence)
    return {
        "sent_id": sentence.sent_id or None,
        **metadata_of(sentence)._asdict(),
        **{
            name: cells and [None if cell == "_" else cell for cell in cells]
            for name, cells in columns.items()
        },
    }


def _analysis(parse: Parse) -> dict[str, Any]:
    return {
        "complete": bool(parse.complete),
        "log_posterior": _rounded(parse.log_posterior),
        "heads": [int(head) for head in parse.heads],
        "head_confidence": list(map(_rounded, parse.head_confidence)),
        "head_posterior": list(map(_rounded, parse.head_posterior)),
        "relations": parse.relations,
        "relation_confidence": list(map(_rounded, parse.relation_confidence)),
        "given_heads": parse.given_heads,
        "given_relations": parse.given_relations,
        "derivation_heads": [int(head) for head in parse.derivation_heads],
        "categories": list(map(str, parse.categories)),
        "category_confidence": list(map(_rounded, parse.category_confidence)),
        "derivation": _steps(parse.derivation),
        "enhanced": parse.enhanced,
        "predicates": list(map(_predicate, parse.predicates)),
    }


def _predicate(predicate: Predicate) -> dict[str, Any]:
    slots = [
        {
            "number": number,
            "category": category and str(category),
            "fillers": [
                {"id": word, "word": form, "relation": relation, "through": through}
                for word, form, relation, through in fillers
            ],
        }
        for number, category, fillers in predicate.slots
    ]
    word, form, category, _ = predicate
    return {"id": word, "word": form, "category": str(category), "slots": slots}


def _rounded(value: float | None) -> float | None:
    return round(float(value), 4) if value is not None and math.isfinite(value) else None
