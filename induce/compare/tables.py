"""The tables of `induce compare`."""

from collections.abc import Iterator, Sequence

from induce.compare.sharing import FREQUENCY_EDGES, Comparison
from induce.grammar.grammar import HELD_OUT_LENGTH
from induce.output.screen import table

PUBLISHED = {
    "arabic": (41.6, 66.4),
    "swedish": (70.1, 74.5),
    "basque": (29.6, 50.6),
    "english": (59.5, 70.7),
}
"""Bisk and Hockenmaier's (2013) accuracies without and with sharing, on other data."""


def comparison_text(comparisons: Sequence[Comparison]) -> str:
    """Tabulate the runs that trained on the most text."""
    most = max(comparison["fraction"] for comparison in comparisons)
    by_knowledge: dict[str, list[Comparison]] = {}
    for comparison in comparisons:
        if comparison["fraction"] == most:
            by_knowledge.setdefault(comparison["knowledge"], []).append(comparison)
    sections = []
    for knowledge, runs in by_knowledge.items():
        rows = [(f"--knowledge {knowledge}", *(run["language"] for run in runs)), *_rows(runs)]
        sections.append(table(rows, "<" + ">" * len(runs)))
    note = (
        f"Brackets hold 95% bootstrap intervals. Likelihoods are in nats, on test sentences of at "
        f"most {HELD_OUT_LENGTH} words.\nFixed factors leave them unnormalised, so compare them "
        "within a column only. For each measure,\nno sharing has on each half of the test set the "
        "smoothing that is best on the other half. The\npublished figures are Bisk and "
        "Hockenmaier's (2013): other data, and the best alpha for each\nlanguage. Their "
        '"no sharing" is plain EM.\nEach language has the weights that never saw it.'
    )
    return "\n\n".join([*sections, note])


def band_names() -> list[str]:
    ends = [f" to {edge:,}" for edge in FREQUENCY_EDGES[1:]] + [" or more"]
    return [f"{start:,}{end}" for start, end in zip(FREQUENCY_EDGES, ends, strict=True)]


def _rows(runs: list[Comparison]) -> Iterator[tuple[str, ...]]:
    accuracies = [run["accuracy"] for run in runs]
    likelihoods = [run["log_likelihood_per_word"] for run in runs]
    blank = [""] * len(runs)
    yield "Training sentences", *(f"{run['training_sentences']:,}" for run in runs)
    yield "Accuracy, length 10", *blank
    published = [PUBLISHED.get(run["language"]) for run in runs]
    for index, name in enumerate(("no sharing", "HDP-CCG") if any(published) else ()):
        yield f"  Published, {name}", *(f"{pair[index]}" if pair else "-" for pair in published)
    yield "  Plain EM", *_intervals(accuracies, "plain_em", ".1f")
    yield "  No sharing", *_intervals(accuracies, "no_sharing", ".1f")
    yield "    its smoothing", *map(_smoothing, accuracies)
    yield "  HDP-CCG", *_intervals(accuracies, "sharing", ".1f")
    yield "  Gain", *_intervals(accuracies, "gain", "+.1f")
    yield "  Gain over plain EM", *_intervals(accuracies, "gain_over_plain_em", "+.1f")
    yield "  Attach left", *(f"{scores['attach_left']:.1f}" for scores in accuracies)
    yield "  Attach right", *(f"{scores['attach_right']:.1f}" for scores in accuracies)
    yield "Log-likelihood per word", *blank
    yield "  No sharing", *(f"{scores['no_sharing']:.3f}" for scores in likelihoods)
    yield "    its smoothing", *map(_smoothing, likelihoods)
    yield "  HDP-CCG", *(f"{scores['sharing']:.3f}" for scores in likelihoods)
    lossy = (scores["sharing_with_unlicensed_mass"] for scores in likelihoods)
    yield "    not renormalised", *(f"{value:.3f}" for value in lossy)
    yield "  Gain", *_intervals(likelihoods, "gain", "+.2f")
    yield "Gain on p(word) (words)", *blank
    for index, name in enumerate(band_names()):
        bands = [run["gain_by_frequency"][index] for run in runs]
        cells = (f"{b['gain']:+.2f} ({b['words']:,})" if b["words"] else "-" for b in bands)
        yield f"  category used {name}", *cells


def _intervals(results: list[Comparison], key: str, style: str) -> list[str]:
    form = "{value:{0}} [{low:{0}}, {high:{0}}]"
    return [form.format(style, **result[key]) for result in results]


def _smoothing(result: Comparison) -> str:
    return ", ".join(f"{value:g}" for value in dict.fromkeys(result["smoothing_by_half"]))
