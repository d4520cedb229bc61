"""Results as text for the terminal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from entail.judging.statistics import interval
from induce.output.screen import table
from induce.output.text import terminal_word

if TYPE_CHECKING:
    from entail.judging.evaluation import Results
    from entail.judging.scoring import Judgement

_SKIPS_SHOWN = 10


def results_text(results: Results) -> str:
    auc, cells = results.auc, {"[default]": results.default, "*best": results.best}

    def entry(model: str, measure: str) -> str:
        text = "*" * ((model, measure) == cells["*best"]) + f"{auc[model][measure]:.2f}"
        return f"[{text}]" if (model, measure) == results.default else f"{text} "

    measures = list(next(iter(auc.values())))
    rows = [["AUC", *(f"{measure} " for measure in measures)]]
    rows += [[model, *(entry(model, measure) for measure in measures)] for model in auc]

    graded = results.spearman(results.frequency) is not None
    lines = [["", "AUC", "95% interval", "Spearman" * graded]]
    names = ["frequency baseline", "entropy baseline"]
    names += [f"{name} {', '.join(cell)}" for name, cell in cells.items()]
    values = [results.frequency_baseline, results.entropy_baseline]
    values += [auc[model][measure] for model, measure in cells.values()]
    scores = [results.frequency, results.entropy, *(results.scores[c] for c in cells.values())]
    samples = results.resampled(cells.values())
    for name, value, own, sampled in zip(names, values, scores, samples, strict=True):
        correlation = results.spearman(own)
        ranks = "" if correlation is None else f"{correlation:.2f}"
        lines.append([name, f"{value:.2f}", "{:.2f}-{:.2f}".format(*interval(sampled)), ranks])
    low, high = interval(samples[2] - samples[0])

    settings, shapes = results.settings, sorted({str(pair.shape) for pair in results.pairs})
    parts = [
        f"{len(results.pairs):,} pairs ({', '.join(shapes)}), {len(results.skipped):,} skipped; "
        f"{settings.weighting} weighting, {settings.dimensions:,} dimensions",
        table(rows, "<" + ">" * len(measures)),
        table(lines, "<>>>"),
        f"The default less frequency: {values[2] - values[0]:+.2f} ({low:+.2f} to {high:+.2f}). "
        "The best cell is picked on these same pairs.",
    ]
    if results.skipped:
        listed = [
            terminal_word(f"  {pair.first} / {pair.second}: {unknown}")
            for pair, unknown in results.skipped[:_SKIPS_SHOWN]
        ]
        rest = len(results.skipped) - len(listed)
        listed += [f"  and {rest:,} more; --json and --out list them all"] * (rest > 0)
        parts.append("\n".join(["Skipped, for words that the space lacks:", *listed]))
    return "\n\n".join(parts)


def judgement_text(judgement: Judgement) -> str:
    first, second = map(terminal_word, (judgement.first, judgement.second))
    scores = [
        (f"{first}  entails  {second}", f"{judgement.forward:.3f}"),
        (f"{second}  entails  {first}", f"{judgement.backward:.3f}"),
    ]
    ratio = judgement.frequency_ratio
    contexts = [
        (name, terminal_word(", ".join(words)) or "(none)")
        for name, words in (("covers:", judgement.covered), ("misses:", judgement.missed))
    ]
    return "\n\n".join(
        [
            *map(str, judgement.derivations),
            "\n".join(map(terminal_word, judgement.readings)),
            table(scores, "<>"),
            f"Model {judgement.model}, measure {judgement.measure}. Frequency alone: the second "
            f"phrase's words are {ratio:.2g} times as common as the first's.",
            f"Of the first phrase's main contexts, the second\n{table(contexts, '<<')}",
        ]
    )
