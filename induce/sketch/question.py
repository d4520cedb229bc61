"""A question about a language: the shares to count, and what they must be to answer it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

NOUNS = "upos=NOUN|PROPN"
NOMINALS = f"{NOUNS}|PRON"
MOSTLY, OFTEN = (0.5, 1.0), (0.2, 1.0)
SELDOM, EITHER_WAY, ANY = (0.0, 0.5), (0.2, 0.8), (0.0, 1.0)

Bounds = tuple[float, float]


class Share(NamedTuple):
    """Of the matches of the request `among`, those of which the clauses `having` hold."""

    among: str
    having: str
    wanted: bool = True
    """If False, it is those of which they do not hold."""
    kind: str = ""
    """If given, it stands in for the kind of its question."""

    def query(self, supporting: bool = True) -> str:
        keyword = "with" if supporting == self.wanted else "without"
        return f"{self.among} {keyword} {{ {self.having} }}"


class Hypothesis(NamedTuple):
    """It is claimed if the interval of each named share lies within its bounds."""

    answer: str
    """A word or two for programs, such as `before` or `ergative`."""
    text: str
    bounds: Mapping[str, Bounds]
    times: float = 0
    """If set, the first share must also be so many times each other one. The hypothesis is then
    claimed if the probability of all that is at least `sure`."""
    sure: float = 0.95


class Question(NamedTuple):
    key: str
    title: str
    kind: str
    """Which of the intervals' weights apply, since a parser errs more in some things."""
    shares: Mapping[str, Share]
    hypotheses: Sequence[Hypothesis]
    """The first that the counts bear out is the answer."""
    typology: tuple[str, ...] = ()
    """The features of WALS and Grambank that ask the same."""
    is_detail: bool = False
    """Whether it is one of a long list, such as a single verb's."""
    note: str = ""


def pattern(clauses: str, *filters: str) -> str:
    return " ".join([f"pattern {{ {clauses} }}", *filters])


def is_within(low: float, high: float, bounds: Bounds) -> bool:
    """Exactly a half is no majority, so only the bounds 0 and 1 may be reached."""
    least, most = bounds
    return (low > least or least == 0) and (high < most or most == 1)


def order_question(
    key: str, dependent: str, head: str, among: str, typology: tuple[str, ...] = ()
) -> Question:
    """Ask on which side of the word `H` the word `D` stands."""
    shares = {"before": Share(among, "D << H"), "after": Share(among, "H << D")}
    hypotheses = [
        Hypothesis(side, f"The {dependent} mostly comes {side} the {head}.", {side: MOSTLY})
        for side in shares
    ]
    text = f"The {dependent} is common both before and after the {head}."
    hypotheses.append(Hypothesis("both", text, {"before": EITHER_WAY}))
    title = f"{dependent.capitalize()} and {head}"
    return Question(key, title, "order", shares, hypotheses, typology)


def whether_question(
    key: str, title: str, share: Share, yes: str, no: str, typology: tuple[str, ...] = ()
) -> Question:
    """Ask whether most cases have something. If `no` is empty, its absence is never claimed."""
    shares = {"yes": share, "no": share._replace(wanted=not share.wanted)}
    texts = {"yes": yes, "no": no}
    hypotheses = [Hypothesis(name, text, {name: MOSTLY}) for name, text in texts.items() if text]
    return Question(key, title, "construction", shares, hypotheses, typology)


def choice_question(
    key: str, title: str, kind: str, among: str, choices: Mapping[str, str], sentence: str
) -> Question:
    """Ask which choice most cases make. In `sentence`, `{}` stands for its name."""
    shares = {name: Share(among, having) for name, having in choices.items()}
    start, _, end = sentence.rpartition("{}")
    hypotheses = [Hypothesis(name, start + name + end, {name: MOSTLY}) for name in shares]
    return Question(key, title, kind, shares, hypotheses)
