"""Rebuild the weights of the grammar and the parser, from the training files of UD treebanks.

python -m fitting.fit --data-dir DIR           replaces the shipped weights
python -m fitting.fit --data-dir DIR --out W   writes them to W, and the folds' to W/folds/0 to 3

There are five sets. One sees every language, and each of the others leaves a fold out.
A stage reads what the earlier ones wrote.
"""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import induce
from fitting.arcs import fit_arcs
from fitting.minimal import fit_minimal
from fitting.parses import ParsedTreebank, parse_treebank, unparsed
from fitting.preferences import Language, fit_preferences
from fitting.start import START
from fitting.treebanks import IN_UD2, SIXTY, TWENTY, treebank_of
from induce.network.coding import coded
from induce.network.scorer import Network
from induce.network.stored import fitted_network_weights, save_network_weights
from induce.preferences import FITTED, FOLDS, Preferences
from induce.preferences.seen_text import SeenText
from induce.readers.treebanks import Treebank
from induce.trees.stored import ALONE_FILE, NEUTRAL_FILE, UNIVERSAL_FILE, save_arc_model

ROUNDS, FOLD_ROUNDS = 50, 20
"""How long the networks learn. The folds' serve only to measure, and to fit the arc model."""


@dataclass
class Fit:
    data_dir: str | None
    out: Path

    def sets(self, names: Sequence[str]) -> dict[Path, list[str]]:
        """The folder of each set of weights, with those of `names` that it may see."""
        folds = {self.out / "folds" / str(number): fold for number, fold in enumerate(FOLDS)}
        for folder in folds:
            folder.mkdir(parents=True, exist_ok=True)
        return {
            folder: [name for name in names if name not in left_out]
            for folder, left_out in ({self.out: ()} | folds).items()
        }

    def treebank(self, name: str) -> Treebank:
        return treebank_of(name, self.data_dir)

    def held_out(self, name: str) -> Preferences:
        return Preferences.without(name, self.out / "folds")

    @cached_property
    def parses(self) -> dict[str, ParsedTreebank]:
        """Each language, as parsed under preferences that never saw it."""
        return {name: parse_treebank(self.treebank(name), self.held_out(name)) for name in IN_UD2}

    def preferences(self) -> None:
        for folder, names in self.sets(TWENTY).items():
            languages = [Language(self.treebank(name), START, induce.Settings()) for name in names]
            fit_preferences(languages, START).save(folder)

    def network(self) -> None:
        from fitting.network.fit import fit_network  # Only this stage needs Optax.

        texts = {name: coded(self.treebank(name).train) for name in IN_UD2}
        for folder, names in self.sets(IN_UD2).items():
            rounds = ROUNDS if folder == self.out else FOLD_ROUNDS
            save_network_weights(folder, fit_network([texts[name] for name in names], rounds))

    def arcs(self) -> None:
        self._with_networks(self.parses, UNIVERSAL_FILE)

    def alone(self) -> None:
        self._with_networks({name: unparsed(self.treebank(name)) for name in IN_UD2}, ALONE_FILE)

    def _with_networks(self, languages: dict[str, ParsedTreebank], file: str) -> None:
        networks = {
            name: Network.of(fitted_network_weights(self.held_out(name).folder), coded(parsed.text))
            for name, parsed in languages.items()
        }
        for folder, names in self.sets(IN_UD2).items():
            model = fit_arcs([languages[n] for n in names], [networks[n] for n in names])
            save_arc_model(folder / file, model)

    def neutral(self) -> None:
        for folder, names in self.sets(IN_UD2).items():
            save_arc_model(folder / NEUTRAL_FILE, fit_arcs([self.parses[name] for name in names]))

    def minimal(self) -> None:
        names = [name for name in TWENTY if name in IN_UD2]
        parses = {name: parse_treebank(self.treebank(name), None) for name in names}
        for folder, seen in self.sets(names).items():
            fit_minimal([parses[name] for name in seen], folder)

    def index(self) -> None:
        """Index the treebanks, so that a run can recognise them. Only this reads test files."""
        banks = map(self.treebank, SIXTY)
        SeenText.of({bank.name: bank.train + bank.test for bank in banks}).save(self.out)


STAGES: dict[str, Callable[[Fit], None]] = {
    stage.__name__: stage
    for stage in (
        Fit.preferences,
        Fit.network,
        Fit.arcs,
        Fit.alone,
        Fit.neutral,
        Fit.minimal,
        Fit.index,
    )
}


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("--data-dir")
    options.add_argument("--out", type=Path, default=FITTED)
    options.add_argument("--stages", nargs="+", choices=STAGES, default=STAGES)
    args = options.parse_args()
    induce.configure()
    fit = Fit(args.data_dir, args.out)
    for name, stage in STAGES.items():
        if name in args.stages:
            stage(fit)


if __name__ == "__main__":
    main()
