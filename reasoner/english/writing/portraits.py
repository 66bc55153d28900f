"""Says what is true of each member of a population."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count

from reasoner.english.semantics.readings import is_switch
from reasoner.english.writing.writer import Writer
from reasoner.logic.formulas import TRUE, Atom, Formula, Name, Standard, negate
from reasoner.logic.independence import entangled
from reasoner.logic.notation.signature import WORLD, arity
from reasoner.logic.structure import free_variables, hoist, symbols, units
from reasoner.logic.truth import FiniteModel


def portraits(
    census: FiniteModel, sentences: Sequence[Formula], question: Formula, writer: Writer
) -> Iterator[tuple[str, int, tuple[str, ...]]]:
    """For each member: what to call it, its copies, and verb phrases. Those with no name are numbered."""
    in_question = {census.names[name] for name in symbols(question) if isinstance(name, Name)}
    named = {name: bearer for name, bearer in census.names.items() if not is_switch(name) and name != WORLD}
    said = Counter(members[0] for _, members in census.facts)
    order = sorted(
        census.copies, key=lambda one: (one not in in_question, one not in census.names.values(), -said[one])
    )
    numbers = count(1)
    called = {
        member: " = ".join(writer.name(name) for name, bearer in named.items() if bearer == member)
        or f"#{next(numbers)}"
        for member in order
    }
    asked, spoken_of = _properties([question]), _properties([*sentences, question])
    classes = [Atom(predicate) for predicate, members in sorted(census.facts) if len(members) == 1]
    # Where a property stands alone it says enough. Where it hangs on others, the facts behind it are shown too.
    tied = {symbol for unit in entangled(spoken_of) for symbol in symbols(unit)}
    for member in order:
        is_shown = partial(_is_shown, is_world=census.names.get(WORLD) == member)
        held = [
            unit for unit in dict.fromkeys([*spoken_of, *classes]) if is_shown(unit) and census.holds(unit, (member,))
        ]
        is_at_issue = member in in_question or any(unit in held for unit in asked)
        denied = [negate(unit) for unit in asked if unit not in held and is_at_issue and is_shown(unit)]
        facts = [
            forms.singular if (forms := writer.verb_phrase(unit)) else writer.describer.property(unit)
            for unit in (*held, *denied)
            if writer.verb_phrase(unit) or isinstance(unit, Atom) or unit in denied or tied.isdisjoint(symbols(unit))
        ]
        facts += [
            writer.describer.property(Atom(predicate, tuple(range(len(members)))), [called[one] for one in members[1:]])
            for predicate, members in sorted(census.facts)
            if predicate in tied and len(members) > 1 and members[0] == member
        ]
        facts += [
            f'has the degree {float(degree):g} of "{scale}"{_marks(census, scale)}'
            for (scale, bearer), degree in census.degrees.items()
            if bearer == member and scale in tied
        ]
        yield called[member], census.copies[member], tuple(dict.fromkeys(facts))


def _properties(sentences: Sequence[Formula]) -> list[Formula]:
    return list(dict.fromkeys(unit for one in sentences for unit in units(hoist(one)) if free_variables(unit) == {0}))


def _is_shown(unit: Formula, *, is_world: bool) -> bool:
    """A sentence letter holds of the world alone."""
    return not isinstance(unit, Atom) or (unit.predicate.kind != "hidden" and (is_world or arity(unit.predicate) > 0))


def _marks(census: FiniteModel, scale: str) -> str:
    plain = [value for mark, value in census.standards.items() if mark == Standard(scale, True, TRUE)]
    return f" (which begins above {float(plain[0]):g})" if plain else ""
