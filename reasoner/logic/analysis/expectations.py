"""What a reader takes for granted in an example: that Bo, who owns a donkey, is not that donkey."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from reasoner.logic.formulas import And, Atom, Every, Formula, Name, Not, Of, Same, Some, conjoin, negate
from reasoner.logic.solve.regions import Core, Regions
from reasoner.logic.structure import conjuncts, free_variables, symbols, units, universal, walk
from reasoner.session import Session


def expectations(sentences: Sequence[Formula], session: Session) -> Iterator[tuple[int, list[Formula]]]:
    """Sets of defaults, largest first, each with how many more members it may take. They need not be satisfiable."""
    whole = And(tuple(sentences))
    spoken_of = [unit for unit in units(whole) if free_variables(unit) == {0} and isinstance(unit, Atom | Some)]
    inner = (part for unit in spoken_of if isinstance(unit, Some) for part in conjuncts(unit.body))
    objects = list(dict.fromkeys(part for part in inner if isinstance(part, Atom) and part.terms == (0,)))
    names = [symbol for symbol in symbols(whole) if isinstance(symbol, Name)]
    regions = Regions([(held, 0) for part in conjuncts(whole) if (held := universal(part)) is not None], session)
    known: dict[Name, list[Formula]] = defaultdict(list)
    for part in conjuncts(whole):
        match part:
            case Of(name, body) | Not(Of(name, body)):
                known[name].append(negate(body) if isinstance(part, Not) else body)

    def none_but_needed(had: Sequence[Formula], properties: Sequence[Formula]) -> Formula:
        """Denies each of the properties that an individual with those it `had` can do without."""
        least = regions.find([(held, 0) for held in had])
        avoided = (
            () if isinstance(least, Core) else (unit for unit in properties if regions.variable(unit) not in least)
        )
        return conjoin(map(negate, avoided))

    defaults: list[Formula] = [Every(kind, none_but_needed([kind], [*spoken_of, *objects])) for kind in objects]
    if not any(isinstance(node, Same) for node in walk(whole)):
        defaults += [
            Not(Same(first, second)) for first, second in combinations(names, 2) if not (first.proper and second.proper)
        ]
    more = len(objects) + sum(not name.proper for name in names)
    for properties in ([*spoken_of, *objects], objects):
        if all_defaults := defaults + [
            Of(name, none_but_needed(known[name], properties)) for name in names if properties
        ]:
            yield more, all_defaults
