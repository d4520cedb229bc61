"""The score of two phrases, with its explanation."""

from dataclasses import dataclass, fields
from typing import Any

from induce.ccg.derivation import Derivation
from induce.ccg.drawing.terminal import terminal_word
from induce.output.screen import table


@dataclass(frozen=True)
class Judgement:
    """The result of `score`. `print` it for the explanation."""

    first: str
    second: str
    forward: float
    """The degree, from 0 to 1, to which `first` entails `second`."""
    backward: float
    model: str
    measure: str
    readings: tuple[str, str]
    """Each phrase as `lemma/TAG` words."""
    frequency_ratio: float
    """How many times commoner the second phrase's words are, as a geometric mean."""
    covered: tuple[str, ...]
    """The first phrase's heaviest contexts among those where the second is at least as heavy."""
    missed: tuple[str, ...]
    """The contexts where the second phrase falls furthest short of the first."""
    derivations: tuple[Derivation, ...] = ()
    warnings: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """Return the values that `--json` prints."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return values | {"derivations": list(map(str, self.derivations))}

    def __str__(self) -> str:
        first, second = map(terminal_word, (self.first, self.second))
        scores = [
            (f"{first}  entails  {second}", f"{self.forward:.3f}"),
            (f"{second}  entails  {first}", f"{self.backward:.3f}"),
        ]
        contexts = [
            (name, terminal_word(", ".join(words)) or "(none)")
            for name, words in (("covers:", self.covered), ("misses:", self.missed))
        ]
        parts = [
            *map(str, self.derivations),
            "\n".join(map(terminal_word, self.readings)),
            table(scores, "<>"),
            f"Model {self.model}, measure {self.measure}. Frequency alone: the second "
            f"phrase's words are {self.frequency_ratio:.2g} times as common as the first's.",
            f"Of the first phrase's main contexts, the second\n{table(contexts, '<<')}",
        ]
        return "\n\n".join(parts)
