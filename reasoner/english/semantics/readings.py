"""The live readings of a sentence, and one formula for them all.

Each choice between readings is a switch: a statement about nothing else, which the text leaves open. A proof must then
hold whichever way the switches are set, and the same words get the same switch in a premise and in a question.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from reasoner.english.syntax.nodes import Refusal
from reasoner.logic.formulas import Atom, Formula, Name, Of, Predicate, conjoin, implies, negate

T = TypeVar("T")
Chooser: TypeAlias = Callable[[Hashable, int], int]  # given what the choice is about and how many options it has
MOST_READINGS = 12
_SWITCH = "The reading of "  # no name from a text has a capital


class Choice(NamedTuple):
    about: Hashable
    options: int
    taken: int


def explore(work: Callable[[Chooser], T]) -> Iterator[tuple[tuple[Choice, ...], T]]:
    """Runs `work` once for each way of making its choices, beginning with the best of each."""
    waiting: list[dict[Hashable, Choice]] = [{}]
    for made in waiting:
        if len(waiting) > MOST_READINGS:
            raise Refusal(0, "this sentence can be read in too many ways", "Repeat the names in place of pronouns.")

        def choose(about: Hashable, options: int, made: dict[Hashable, Choice] = made) -> int:
            if options == 1:
                return 0
            if about not in made:
                waiting.extend({**made, about: Choice(about, options, other)} for other in range(1, options))
                made[about] = Choice(about, options, 0)
            return made[about].taken

        result = work(choose)
        yield tuple(made.values()), result


def switch(about: Hashable, option: int) -> Formula:
    return Of(
        Name(f"{_SWITCH}{about!r}", proper=False),
        Atom(Predicate(f"reading {option + 1}", "hidden", manner=(repr(about),))),
    )


def is_switch(name: Name) -> bool:
    return name.text.startswith(_SWITCH)


def guard(choices: Sequence[Choice]) -> Formula:
    """A formula that is true under exactly these choices. With every switch off, the best reading is chosen."""
    return conjoin(
        switch(about, option) if option == taken else negate(switch(about, option))
        for about, options, taken in choices
        for option in range(1, taken + 1 if taken else options)
    )


def merged(readings: Sequence[tuple[Sequence[Choice], Formula]]) -> Formula:
    first = readings[0][1]
    if all(formula == first for _, formula in readings[1:]):
        return first
    return conjoin(implies(guard(choices), formula) for choices, formula in readings)
