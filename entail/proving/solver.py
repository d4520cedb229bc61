"""Ask the Z3 solver whether statements can all be true, and which of them clash."""

import time
from collections.abc import Sequence
from typing import NamedTuple

import z3

from entail.proving.formulas import ACTUAL, SORTS
from entail.proving.theory import Statement

EFFORT = 300_000
"""Z3's own count of its work in one search. Unlike seconds, it is the same on every machine."""
SECONDS = 5
"""The limit in time of all the searches of one refutation, for work that Z3 does not count."""
_ATTEMPTS = 4


class Refutation(NamedTuple):
    status: str
    """`proved`; `open` if all can be true; `timeout`; or `inconsistent` if a text is by itself."""
    used: tuple[Statement, ...] = ()


def refute(declarations: Sequence[str], statements: Sequence[Statement]) -> Refutation:
    """Show that the last of the statements cannot be true with the others.

    An assumption that clashes with the premises alone, or with the last alone, is given up.
    """
    search = _Search(declarations, statements)
    last, kept = len(statements) - 1, list(range(len(statements)))
    for _ in range(_ATTEMPTS):
        result = search.check(kept)
        if result != z3.unsat:
            return Refutation("open" if result == z3.sat else "timeout")
        core = search.core()
        if last in core and search.check([index for index in core if index != last]) != z3.unsat:
            used = tuple(statements[index] for index in search.smallest(core))
            if any(statement.kind == "premise" for statement in used):
                return Refutation("proved", used)
        elif last in core:
            core = search.core()
        doubtful = [index for index in core if statements[index].is_assumption]
        if not doubtful:
            break
        kept.remove(min(doubtful, key=lambda index: statements[index].probability))
    return Refutation("inconsistent")


class _Search:
    def __init__(self, declarations: Sequence[str], statements: Sequence[Statement]) -> None:
        self.statements, self.context = statements, z3.Context()
        self.solver = z3.SimpleSolver(self.context)
        # Z3 would take Ctrl-C for itself, and answer that it does not know.
        self.solver.set(rlimit=EFFORT, ctrl_c=False)
        self.deadline = time.monotonic() + SECONDS
        lines = [f"(declare-sort {sort} 0)" for sort in SORTS.values()]
        lines += [f"(declare-const {ACTUAL} World)", *declarations]
        for index, statement in enumerate(statements):
            lines.append(
                f"(declare-const s{index} Bool) (assert (=> s{index} {statement.formula}))"
            )
        self.solver.from_string("\n".join(lines))
        self.switches = [z3.Bool(f"s{index}", self.context) for index in range(len(statements))]

    def check(self, indices: Sequence[int]) -> z3.CheckSatResult:
        self.solver.set(timeout=max(int(1000 * (self.deadline - time.monotonic())), 1))
        return self.solver.check(*(self.switches[index] for index in indices))

    def core(self) -> list[int]:
        return sorted(int(switch.decl().name()[1:]) for switch in self.solver.unsat_core())

    def smallest(self, core: list[int]) -> list[int]:
        """Leave out each assumption that the clash does not need."""
        for index in [index for index in core if self.statements[index].is_assumption]:
            if (
                index in core
                and self.check([other for other in core if other != index]) == z3.unsat
            ):
                core = self.core()
        return core
