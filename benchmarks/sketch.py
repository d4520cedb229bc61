"""How many of a sketch's claims the gold trees confirm, and how many of their facts it states.

python benchmarks/sketch.py DIR --texts FOLDER [--given NAME...] [--trees N...] [--failures]

Each treebank is learned from its training file, and the sketch is of the run's text: the parses of
the test file, and the taught trees. The gold trees are those of the test file alone. A claim is
confirmed if their shares lie within its bounds, and is not if they have no such case. A fact is a
claim of the gold trees' own sketch. It is clear if it has 30 cases and, where it says "mostly", a
share of 80%.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import induce
from fitting.sketch import counts_of
from fitting.sketch_texts import GOLD, PARSED, ROWS, Evidence, parsed_text
from fitting.treebanks import GROUPS
from induce.sketch.counting import TextCounts
from induce.sketch.findings import LEAST_CASES, Finding
from induce.sketch.question import MOSTLY, Hypothesis, Question, is_within
from induce.sketch.sketch import Sketch, make_sketch

CLEAR_SHARE, CLEAR_CASES = 0.8, 30
GLOSSED = ("chukchi", "hausa", "naija", "northwest-gbaya", "yoruba")

Claim = tuple[Question, Hypothesis]


def share_in(counts: TextCounts, question: Question, name: str, least: int = 1) -> float | None:
    cases = counts.cases(question.shares[name])
    return len(cases.supporting) / cases.total if cases.total >= least else None


def holds(counts: TextCounts, question: Question, claim: Hypothesis, least: int = 1) -> bool:
    found = (share_in(counts, question, name, least) for name in claim.bounds)
    shares = [share for share in found if share is not None]
    if len(shares) < len(claim.bounds):
        return False
    pairs = zip(shares, claim.bounds.values(), strict=True)
    is_apart = all(shares[0] > claim.times * other for other in shares[1:]) or not claim.times
    return is_apart and all(is_within(share, share, bounds) for share, bounds in pairs)


def is_clear(finding: Finding) -> bool:
    if finding.claim is None:
        return False
    name, bounds = next(iter(finding.claim.bounds.items()))
    cases = finding.measures[name].cases
    is_usual = bounds != MOSTLY or len(cases.supporting) >= CLEAR_SHARE * cases.total
    return cases.total >= CLEAR_CASES and is_usual


def claims_of(sketch: Sketch) -> list[Claim]:
    return [(finding.question, finding.claim) for finding in sketch.findings if finding.claim]


def face_value(sketch: Sketch, counts: TextCounts) -> Iterator[Claim]:
    """A baseline: take the same counts as they stand, with no interval."""
    for question, *_ in sketch.findings:
        true = (each for each in question.hypotheses if holds(counts, question, each, LEAST_CASES))
        if claim := next(true, None):
            yield question, claim


def scores(name: str, folder: Path, shows_failures: bool) -> dict[str, Counter[str]]:
    parsed, gold = counts_of(folder / PARSED), counts_of(folder / GOLD)
    sketch = make_sketch(name, parsed.trees, json.loads((folder / ROWS).read_text("utf-8")))
    truth = make_sketch(name, gold.trees)
    facts = {(f.question.key, f.claim.answer) for f in truth.findings if f.claim and is_clear(f)}
    taught = [tree for tree in parsed.trees if tree.is_checked]
    systems = {
        "sketch": claims_of(sketch),
        "counts at face value": list(face_value(sketch, parsed)),
    }
    if taught:
        systems["taught trees alone"] = claims_of(make_sketch(name, taught))
    results = {
        system: Counter(
            claims=len(claims),
            confirmed=sum(holds(gold, *claim) for claim in claims),
            facts=len(facts),
            stated=len(facts & {(question.key, claim.answer) for question, claim in claims}),
        )
        for system, claims in systems.items()
    }
    for question, measures, _ in sketch.findings:
        for measure in measures.values():
            share = share_in(gold, question, measure.name, CLEAR_CASES)
            if share is not None:
                results["sketch"].update(intervals=1, covered=measure.low <= share <= measure.high)
    print(f"  {name}: {line(results['sketch'])}; {sketch.alignment}, in gold {truth.alignment}")
    for question, claim in systems["sketch"] if shows_failures else ():
        if not holds(gold, question, claim):
            shares = [share_in(gold, question, each) for each in claim.bounds]
            print(f"    {claim.text} In gold: {[share and round(share, 2) for share in shares]}")
    return results


def line(counts: Counter[str]) -> str:
    pairs = ("confirmed", "claims"), ("stated", "facts"), ("covered", "intervals")
    return ", ".join(
        f"{counts[part]} of {counts[whole]} {whole} {part} ({counts[part] / counts[whole]:.1%})"
        for part, whole in pairs
        if counts[whole]
    )


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("data", metavar="DIR")
    options.add_argument("--texts", type=Path, required=True, help="where the parses are kept")
    options.add_argument(
        "--given", nargs="+", choices=("tags", "glosses", "words"), default=["tags"]
    )
    options.add_argument("--trees", nargs="+", type=int, default=[0, 50])
    options.add_argument("--groups", nargs="+", choices=GROUPS, default=["field", "twelve"])
    options.add_argument("--failures", action="store_true", help="list the unconfirmed claims")
    args = options.parse_args()
    induce.configure()
    for evidence in (Evidence(given, trees) for given in args.given for trees in args.trees):
        for group in args.groups:
            totals: dict[str, Counter[str]] = {}
            for name in GROUPS[group]:
                if evidence.given != "glosses" or name in GLOSSED:
                    folder = parsed_text(name, evidence, "test", args.data, args.texts)
                    for system, counts in scores(name, folder, args.failures).items():
                        totals.setdefault(system, Counter()).update(counts)
            for system, counts in totals.items():
                print(f"{evidence}, {group}, {system}: {line(counts)}", flush=True)


if __name__ == "__main__":
    main()
