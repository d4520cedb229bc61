"""Read a request in the syntax of Grew-match (https://grew.fr/doc/request/)."""

import operator
from collections.abc import Callable, Mapping

from induce.query import constraints
from induce.query.features import feature_name
from induce.query.request import (
    Accepts,
    Clauses,
    FeatureTest,
    MatchCondition,
    Operand,
    Request,
    WordTest,
    defined_and,
    one_of,
)
from induce.query.scanner import QueryError, Scanner
from induce.system.errors import InputError

MAX_WORDS = 30
"""The most words that one pair of braces may name."""
NAME, FEATURE = r"[^\W\d]\w*\$?", r"\w+(?:\[\w+\])?"
KEYWORD = r"(?i:pattern|without|with|global)\b"

_PLACES: dict[str, Callable[[int, int], bool]] = {"<<": operator.lt, ">>": operator.gt}
_PLACES |= {"<": lambda a, b: a + 1 == b, ">": lambda a, b: a == b + 1}
_BOUNDS = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt}
_NUMBER = r"-?[0-9]+(?:\.[0-9]+)?"


def read_request(text: str) -> Request:
    """An arc's name may be used before the arc, so a first reading gathers those names."""
    first = RequestReader(text, {})
    first.request()
    reader = RequestReader(text, first.arc_names)
    request = reader.request()
    reader.check_names(request.pattern)
    return request


class RequestReader(Scanner):
    """A named arc stands for its dependent, whose features include the arc's label."""

    def __init__(self, text: str, arc_names: Mapping[str, str]) -> None:
        super().__init__(text)
        self.arc_names, self.features = dict(arc_names), set[str]()
        self._clauses = Clauses()
        self._uses: list[tuple[str, int, Clauses]] = []

    def request(self) -> Request:
        request = Request(arc_names=self.arc_names, features=self.features)
        if not self.sees(rf"{KEYWORD}|\{{"):
            self.clauses(request.pattern, rf"\Z|{KEYWORD}\s*\{{")
        while not self.sees(r"\Z"):
            wanted = "pattern, with, without or global"
            keyword = "pattern" if self.sees(r"\{") else self.expect(KEYWORD, wanted).lower()
            start, clauses = self.offset, request.pattern
            if keyword.startswith("with"):
                request.filters.append((clauses := Clauses(), keyword == "with"))
            self.expect(r"\{", f"{{ after {keyword}")
            self.clauses(clauses, rf"\}}|\Z|{KEYWORD}\s*\{{", is_global=keyword == "global")
            if not self.take(r"\}"):
                self.fail("this { is not closed.", start)
        return request

    def clauses(self, clauses: Clauses, end: str, is_global: bool = False) -> None:
        self._clauses = clauses
        while self.take(";") or not self.sees(end):
            if not self.sees(f";|{end}"):
                self._global() if is_global else self._clause()
            if len(clauses.words) > MAX_WORDS:
                self.fail(f"a pattern names at most {MAX_WORDS} words.")

    def check_names(self, pattern: Clauses) -> None:
        for name, offset, clauses in self._uses:
            if name not in clauses.words and name not in pattern.words:
                known = ", ".join({**pattern.words, **clauses.words}) or "none"
                cause = f"no word is named {name}. The pattern names {known}."
                self.fail(f"{cause} Write {name} [] for any word.", offset)

    def operand(self) -> Operand:
        if self.take(r"meta\."):
            return constraints.metadata(self.expect(r"\w[\w-]*", "the name of a comment"))
        if measure := self.take(r"(?:length|delta)(?=\s*\()"):
            self.take(r"\(")
            first, _ = self.used_name(), self.expect(",", "a comma")
            second, _ = self.used_name(), self.expect(r"\)", ")")
            return constraints.distance(first, second, is_signed=measure == "delta")
        name = self.used_name(may_be_arc=True)
        self.expect(r"\.", f"a dot and a feature, as in {name}.upos")
        return constraints.feature(name, self._feature())

    def used_name(self, may_be_arc: bool = False) -> str:
        offset, name = self.offset, self.expect(NAME, "the name of a word, such as X")
        if name in self.arc_names and not may_be_arc:
            self.fail(f"{name} is an arc. Name one of its two words here.", offset)
        self._uses.append((name := self.arc_names.get(name, name), offset, self._clauses))
        return name

    def _clause(self) -> None:
        add = self._clauses.constraints.append
        if self.take("!"):
            add(constraints.value_is(self.operand(), lambda value: value is None))
        elif self.sees(rf"{NAME}\.|(?:length|delta)\s*\("):
            add(self._comparison(self.operand()))
        elif self.sees(rf"{NAME}\s*[<>]"):
            first, sign = self.used_name(), self.take("<<|>>|<|>")
            add(constraints.order(first, self.used_name(), _PLACES[sign]))
        elif self.sees(rf"{NAME}\s*\["):
            name, alternatives = self.take(NAME), [self._tests()]
            while self.take(r"\|"):
                alternatives.append(self._tests())
            self._declare(name, alternatives)
        elif self.sees(r"\["):
            self.fail("features need a name before them, in a clause of their own: X [upos=VERB].")
        else:
            self._arc()

    def _global(self) -> None:
        if shape := self.take(r"is_(?:not_)?projective\b"):
            constraint = constraints.projectivity("not" not in shape)
        else:
            self.take(r"meta\.")
            name = self.expect(r"\w[\w-]*", "is_projective, or a comment's name such as sent_id")
            constraint = self._comparison(constraints.metadata(name))
        self._clauses.constraints.append(constraint)

    def _arc(self) -> None:
        arc_name = self.take(rf"{NAME}\s*:").rstrip(": \t")
        head = self.expect(rf"{NAME}|\*", "a clause such as X [upos=VERB] or X -[obj]-> Y")
        if self.take("->>"):
            below = self.expect(NAME, "the name of a word")
            self._declare(head if head != "*" else self.fail("->> needs a named word before it."))
            self._declare(below)
            return self._clauses.constraints.append(constraints.dominance(head, below))
        arrow = self.expect(r"->|-\[", f"[features], -[label]->, -> or << after {head}")
        label = self._label() if arrow == "-[" else []
        dependent = self.expect(NAME if head == "*" else rf"{NAME}|\*", "the name of the dependent")
        if head == dependent:
            self.fail(f"{head} cannot be its own head.")
        if head != "*":
            self._declare(head)
        if dependent == "*":
            return self._clauses.constraints.append(constraints.has_dependent(head, label))
        self._declare(dependent, [label])
        if head == "*":
            self._clauses.constraints.append(constraints.has_head(dependent))
        else:
            self._clauses.arcs.append((head, dependent))
        if arc_name:
            self.arc_names[arc_name] = dependent

    def _label(self) -> list[FeatureTest]:
        if self.sees(r"!|\w+\s*(?:=|<>)"):
            tests = self._test_list()
        else:
            wanted = not self.take(r"\^")
            tests = [FeatureTest("label", *self._values("label", wanted, "a label such as obj"))]
        self.expect(r"\]", "]-> after the label")
        self.expect("->", "-> after the label's ]")
        return tests

    def _tests(self) -> list[FeatureTest]:
        self.expect(r"\[", "[")
        tests = [] if self.sees(r"\]") else self._test_list()
        self.expect(r"\]", "a comma or ] (a value with other marks needs quotes)")
        return tests

    def _test_list(self) -> list[FeatureTest]:
        tests = [self._test()]
        while self.take(","):
            tests.append(self._test())
        return tests

    def _test(self) -> FeatureTest:
        if self.take("!"):
            return FeatureTest(self._feature(), lambda value: value is None)
        name, sign = self._feature(), self.take("==?|<>|!=")
        if not sign or (sign[0] == "=" and self.take(r"\*(?=\s*[,\]])")):
            return FeatureTest(name, lambda value: value is not None)
        return FeatureTest(name, *self._values(name, sign[0] == "="))

    def _comparison(self, left: Operand) -> MatchCondition:
        sign = self.expect("<>|!=|<=|>=|==?|<|>", "=, <>, < or >")
        if sign in _BOUNDS:
            number = float(self.expect(_NUMBER, "a number"))
            return constraints.bounded(left, _BOUNDS[sign], number)
        if self.sees(rf"{NAME}\.\w"):
            return constraints.same(left, self.operand(), sign[0] == "=")
        if sign[0] == "=" and self.take(r"\*"):
            return constraints.value_is(left, lambda value: value is not None)
        return constraints.value_is(left, self._values(left.feature, sign[0] == "=")[0])

    def _values(
        self, name: str, wanted: bool, kind: str = "a value"
    ) -> tuple[Accepts, tuple[str, ...]]:
        if matches := self.regular_expression():
            return defined_and(matches, wanted), ()
        start = self.offset
        if name == "category" and not self.sees(r"""["“'‘]|[\w\\/]+\s*[,\];}|]"""):
            self.fail('a category needs quotes, as in category="(S\\N)/N".')
        try:
            values = self.values(kind)
            return defined_and(one_of(name, values), wanted), tuple(values) if wanted else ()
        except QueryError:
            raise
        except InputError as error:
            self.fail(str(error), start)

    def _feature(self) -> str:
        self.features.add(name := feature_name(self.expect(FEATURE, "a feature such as upos")))
        return name

    def _declare(self, name: str, test: WordTest = ((),)) -> None:
        self._clauses.words.setdefault(name, []).extend([test] if all(test) else [])
