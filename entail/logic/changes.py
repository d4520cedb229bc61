"""One small step between two texts, described for the model to weigh."""

from dataclasses import dataclass, field

CONTEXTS = {1: "", -1: ", in a downward context", 0: ", in a context that is not monotone"}


@dataclass
class Change:
    """One step between two texts: its description, and the features that the model weighs."""

    text: str
    features: dict[str, float]
    words: tuple[int, int] | None = None
    """For a replaced word, the space's rows of the word that must entail and the one entailed."""
    sources: list[str] = field(default_factory=list)


def downward(*polarities: int) -> dict[str, float]:
    """Mark a step that cannot reverse the truth, since no upward context holds it."""
    return {} if 1 in polarities else {"downward": 1}
