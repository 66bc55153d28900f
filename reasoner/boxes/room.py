"""Asks Z3 whether the linear constraints leave the boxes any room, and which of their alternatives do."""

from collections.abc import Sequence
from fractions import Fraction

from reasoner.boxes.circuit import Circuit, Operation, Prior, Value
from reasoner.boxes.conditions import AllOf, AnyOf, Before, Condition, Curved, Spans, any_of
from reasoner.boxes.problem import Requirement
from reasoner.logic.solve import smt
from reasoner.session import Session

_EFFORT = 2_000_000  # past it there is taken to be room, and the sampler has the last word


class Room:
    """Inequalities are strict, since a region with no interior has no probability; only a wall allows a tie."""

    def __init__(self, circuit: Circuit, requirements: Sequence[Requirement], session: Session) -> None:
        self._circuit, self._requirements, self._session = circuit, requirements, session
        self._names: dict[Value, str] = {}
        self._walls: dict[Value, Value] = {}
        self._switches = [f"r{position}" for position in range(len(requirements))]
        self._extras = 0

    def _set_up(self) -> None:
        self._solver = smt.Solver(self._session)
        self._names |= {value: smt.number(Fraction(number)) for number, value in self._circuit.constants.items()}
        for variable in self._circuit.variables:
            wall_low, wall_high = map(self._name, variable.frame)
            for end in dict.fromkeys(variable.ends):
                self._names[end] = self._solver.declare(f"b{end}", "Real")
            low, high = map(self._name, variable.ends)
            clipped = "<=" if variable.prior is Prior.BETA else "<"
            self._solver.add(f"(and ({clipped} {wall_low} {low}) ({clipped} {high} {wall_high}))")
            if variable.prior is not Prior.POINT:
                self._solver.add(f"(< {low} {high})")
                self._walls.update(zip(variable.ends, variable.frame, strict=True))
        for requirement, switch in zip(self._requirements, self._switches, strict=True):
            self._session.check()
            self._solver.add(self._text(requirement.condition), switch)

    def crowded(self, *also: Condition) -> list[Requirement] | None:
        """Requirements that leave no room together with `also`; None if there may be some."""
        if not self._extras:
            self._set_up()
        self._extras += 1
        self._solver.add(smt.all_of(map(self._text, also)), f"e{self._extras}")
        if self._solver.attempt([*self._switches, f"e{self._extras}"], _EFFORT) is not False:
            return None
        return [self._requirements[int(switch[1:])] for switch in sorted(self._solver.core()) if switch[0] == "r"]

    def pruned(self) -> list[Requirement]:
        """The requirements less their impossible alternatives, which would draw worlds into a dead end."""
        result = []
        for condition, about in self._requirements:
            if isinstance(condition, AnyOf):
                condition = any_of(part for part in condition.parts if self.crowded(part) is None)
            result += [
                Requirement(p, about) for p in (condition.parts if isinstance(condition, AllOf) else [condition])
            ]
        return result

    def _name(self, value: Value) -> str:
        if value not in self._names:
            name = self._names[value] = self._solver.declare(f"b{value}", "Real")
            step = self._circuit.steps[value]
            # Anything but a maximum or minimum is left free, which can only add room.
            if step is not None and step[0] in (Operation.MAXIMUM, Operation.MINIMUM):
                a, b, picks = self._name(step[1]), self._name(step[2]), ">" if step[0] is Operation.MAXIMUM else "<"
                self._solver.add(f"(= {name} (ite ({picks} {a} {b}) {a} {b}))")
        return self._names[value]

    def _text(self, condition: Condition | Spans) -> str:
        match condition:
            case Before(lower, upper, strict):
                low, high = self._name(lower), self._name(upper)
                if strict or not (lower in self._walls and upper in self._walls):
                    return f"({'<' if strict else '<='} {low} {high})"
                on_wall = smt.any_of(f"(= {low} {self._name(self._walls[end])})" for end in (lower, upper))
                return f"(or (< {low} {high}) (and (= {low} {high}) {on_wall}))"
            case Spans(part, whole, fraction):
                lengths = [f"(- {self._name(high)} {self._name(low)})" for low, high in (part, whole)]
                return f"(>= {lengths[0]} (* {smt.number(fraction)} {lengths[1]}))"
            case Curved(_, implied):
                return smt.all_of(map(self._text, implied))
            case AllOf(parts):
                return smt.all_of(map(self._text, parts))
            case AnyOf(parts):
                return smt.any_of(map(self._text, parts))
