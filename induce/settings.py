"""What a user can choose about training."""

from dataclasses import dataclass

from induce.heads import SCHEMES
from induce.system.errors import InputError

CHART_LIMIT = 100
"""The most words, punctuation aside, in one chart. Longer sentences are parsed in pieces."""

TRAINING_LENGTHS = {"minimal": 10, "universal": 20}
"""The default `max_length`. With little knowledge, long sentences mislead more than they teach."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    knowledge: str = "universal"
    """`universal` preferences, or the `minimal` noun, verb and coordinator seeds."""
    sharing: bool = True
    """Whether categories share base distributions of arguments, tags and words."""
    smoothing: float = 1.0
    """Without sharing, the pseudo-count of each word under each category."""
    inference: str = "svi"
    heads: str = "ud"
    """The annotation scheme under which derivations become dependencies."""
    seed: int = 0
    max_length: int = None  # type: ignore[assignment]
    """Train on sentences of at most this many words, punctuation aside.

    None becomes the entry of `TRAINING_LENGTHS` for `knowledge`.
    """
    iterations: int = 20
    """SVI stops after this many passes, or sooner once the objective is flat."""
    chains: int = 2
    warmup: int = 100
    draws: int = 100
    """Kept from each chain, one every `thinning` sweeps."""
    thinning: int = 1
    extensions: int = 3
    """How often chains that have not converged may draw afresh, each time for twice as long."""
    alpha: float | None = None
    """How closely every category follows the shared base distributions. None learns it."""

    def __post_init__(self) -> None:
        choices = {
            "knowledge": ("minimal", "universal"),
            "inference": ("svi", "mcmc"),
            "heads": SCHEMES,
        }
        for name, allowed in choices.items():
            if getattr(self, name) not in allowed:
                raise InputError(
                    f"--{name} cannot be '{getattr(self, name)}'. Choose {' or '.join(allowed)}."
                )
        if self.max_length is None:
            object.__setattr__(self, "max_length", TRAINING_LENGTHS[self.knowledge])
        ranges = {
            "smoothing": (1e-6, 1e6),
            "seed": (0, 2**32 - 1),
            "max_length": (1, CHART_LIMIT),
            "iterations": (1, 100_000),
            "chains": (1, 64),
            "warmup": (0, 1_000_000),
            "draws": (4, 1_000_000),
            "thinning": (1, 10_000),
            "extensions": (0, 16),
        } | ({} if self.alpha is None else {"alpha": (1e-3, 1e9)})
        for name, (low, high) in ranges.items():
            if not low <= getattr(self, name) <= high:
                raise InputError(
                    f"--{name.replace('_', '-')} cannot be {getattr(self, name)}. "
                    f"Choose a number from {low:,} to {high:,}."
                )

    @property
    def has_network(self) -> bool:
        """Whether the network may help. It knows UD's conventions, and is no minimal knowledge."""
        return (self.heads, self.knowledge) == ("ud", "universal")
