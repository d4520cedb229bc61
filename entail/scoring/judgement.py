"""The score of two phrases, with its explanation."""

from dataclasses import dataclass, fields
from typing import Any

from induce.ccg.derivation import Derivation
from induce.ccg.drawing.terminal import terminal_word
from induce.output.screen import table


@dataclass(frozen=True)
class Judgement:
    """What `score` found. `print` it for the explanation."""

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
        """What `--json` prints."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return values | {"derivations": list(map(str, self.derivations))}

    def __str__(self) -> str:
        return _text(self)


def _text(judgement: Judgement) -> str:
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
