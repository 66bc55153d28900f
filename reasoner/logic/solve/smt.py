"""Z3, spoken to in SMT-LIB text. Callers make up every identifier, so no word of a user's reaches it."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any
from weakref import finalize

from reasoner.errors import Undecided
from reasoner.logic.formulas import And, Formula, Not, Or
from reasoner.session import Session

# Yes-or-no checks share one Z3 context for each thread. Their results do not depend on its history, and a new context
# would add a quarter to the time of a small question.
_this_thread = threading.local()


def number(value: Fraction | int) -> str:
    size = f"{abs(value.numerator)}" if value.denominator == 1 else f"(/ {abs(value.numerator)} {value.denominator})"
    return f"(- {size})" if value < 0 else size


def real(value: Fraction | int) -> str:
    """In SMT-LIB, a numeral with no decimal point is an Int wherever there are integers."""
    size = f"{abs(value.numerator)}.0"
    size = size if value.denominator == 1 else f"(/ {size} {value.denominator}.0)"
    return f"(- {size})" if value < 0 else size


def _applied(operator: str, parts: Iterable[str], if_none: str) -> str:
    listed = list(parts)
    return f"({operator} {' '.join(listed)})" if len(listed) > 1 else listed[0] if listed else if_none


def all_of(parts: Iterable[str]) -> str:
    return _applied("and", parts, "true")


def any_of(parts: Iterable[str]) -> str:
    return _applied("or", parts, "false")


def boolean(formula: Formula, leaf: Callable[[Formula], str]) -> str:
    """The formula's and, or and not, with `leaf` writing all else."""
    match formula:
        case Not(body):
            return f"(not {boolean(body, leaf)})"
        case And(parts):
            return all_of(boolean(part, leaf) for part in parts)
        case Or(parts):
            return any_of(boolean(part, leaf) for part in parts)
    return leaf(formula)


def total(parts: Iterable[str]) -> str:
    return _applied("+", parts, "0")


class Solver:
    def __init__(self, session: Session, *, quantified: bool = False) -> None:
        import z3  # most small theories never need it

        self._z3 = z3
        self._owner = _this_thread if session.is_yes_or_no else session
        if getattr(self._owner, "context", None) is None:
            self._owner.context = z3.Context()
            # The garbage collector can free another solver while a check runs in its own thread.
            z3.Z3_enable_concurrent_dec_ref(self._owner.context.ref())
        self._context = self._owner.context
        # Held from outside, the context is never part of a dead cycle, where it could be freed before its solvers.
        # Z3 then hangs or crashes.
        finalize(self, id, self._context).atexit = False
        self._solver = z3.SimpleSolver(ctx=self._context)
        self._solver.set("ctrl_c", False, "auto_config", quantified)
        self._session = session
        self._pending: list[str] = []
        self._switches: dict[str, Any] = {}

    def command(self, text: str) -> None:
        self._pending.append(text)

    def declare(self, name: str, sort: str) -> str:
        self.command(f"(declare-const {name} {sort})")
        return name

    def add(self, formula: str, switch: str | None = None) -> None:
        """Assert a formula; with a switch, only in the checks that turn it on."""
        if switch is not None and switch not in self._switches:
            self._switches[self.declare(switch, "Bool")] = self._z3.Bool(switch, self._context)
        self.command(f"(assert {formula})" if switch is None else f"(assert (=> {switch} {formula}))")

    def script(self) -> str:
        """The commands that have not yet been sent to Z3."""
        return "\n".join(self._pending)

    def _send(self) -> None:
        if self._pending:
            self._solver.from_string(self.script())
            self._pending.clear()

    @contextmanager
    def supposing(self) -> Iterator[None]:
        """What is added inside is taken back afterwards, so that it does not slow down later checks."""
        self._send()
        self._solver.push()
        yield
        self._solver.pop()

    def attempt(self, switches: Iterable[str] = (), effort: int = 0) -> bool | None:
        """Satisfiable or not; None if `effort`, in Z3's own repeatable units, was not enough (0: no limit)."""
        self._session.check()
        self._send()
        if effort:
            self._solver.set("rlimit", min(effort, 2**31))
        z3, chosen = self._z3, [self._switches[switch].as_ast() for switch in switches]
        outcome = self._interruptibly((z3.Ast * len(chosen))(*chosen))
        if outcome != z3.Z3_L_UNDEF:
            return bool(outcome == z3.Z3_L_TRUE)
        return None

    def _interruptibly(self, switches: Any) -> int:
        """Runs the check in a thread, while Python watches for Ctrl-C and the deadline.

        Z3's own handling of Ctrl-C cannot be told from running out of effort.
        """
        z3 = self._z3
        outcome, finished = [z3.Z3_L_UNDEF], threading.Event()

        def work() -> None:
            try:
                outcome[0] = z3.Z3_solver_check_assumptions(
                    self._context.ref(), self._solver.solver, len(switches), switches
                )
            finally:
                finished.set()

        try:
            threading.Thread(target=work, daemon=True).start()
            while not finished.wait(0.05):
                self._session.check()
        except (KeyboardInterrupt, Undecided):
            while True:
                self._context.interrupt()
                if finished.wait(0.01):
                    break
            self._owner.context = None  # an interrupted context stays so
            raise
        return int(outcome[0])

    def check(self, switches: Iterable[str] = ()) -> bool:
        outcome = self.attempt(switches)
        if outcome is None:
            raise Undecided(f"no verdict: Z3 gave up ({self._solver.reason_unknown()})")
        return outcome

    def core(self) -> list[str]:
        """After a failed check, switches that cannot be on together. Not minimal."""
        return [switch.decl().name() for switch in self._solver.unsat_core()]

    def model(self, prefix: str) -> dict[str, Fraction]:
        """After a successful check, the constants whose names have the prefix and that are neither false nor zero."""
        z3 = self._z3
        reference, model = self._context.ref(), self._solver.model()
        values = {}
        # The low-level calls are ten times quicker than wrapping each value in an object.
        for position in range(z3.Z3_model_get_num_consts(reference, model.model)):
            constant = z3.Z3_model_get_const_decl(reference, model.model, position)
            value = z3.Z3_model_get_const_interp(reference, model.model, constant)
            truth = z3.Z3_get_bool_value(reference, value)
            if truth == z3.Z3_L_FALSE:
                continue
            name = z3.Z3_get_symbol_string(reference, z3.Z3_get_decl_name(reference, constant))
            if name.startswith(prefix):
                text = "1" if truth == z3.Z3_L_TRUE else z3.Z3_get_numeral_string(reference, value)
                values.update({name: Fraction(text)} if text != "0" else {})
        return values
