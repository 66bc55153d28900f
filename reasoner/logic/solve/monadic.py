"""Decides sentences about classes, taking each unit as a class of its own.

A refutation is always sound. Its absence is a model only where the units are independent and nothing is counted.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from reasoner.logic.formulas import And, Count, Exceeds, Formula, Name, Not, Of, Or, Share, negate
from reasoner.logic.solve import masses, smt
from reasoner.logic.solve.regions import Core, Owned, Region, shared_regions
from reasoner.logic.structure import conjuncts, disjuncts, existential, universal
from reasoner.session import Session


def refute(sentences: Sequence[Formula], session: Session) -> Core | None:
    fixed: list[Owned] = []
    choices: list[Owned] = []
    for owner, sentence in enumerate(sentences):
        for part in conjuncts(sentence):
            (fixed if len(disjuncts(part)) == 1 else choices).append((part, owner))
    if not choices:
        return _refute_literals(fixed, session)

    # Z3 picks a way through the alternatives, and learns from each one that the sets rule out.
    skeleton = smt.Solver(session)
    names: dict[Formula, str] = {}

    def name_of(statement: Formula) -> str:
        if statement not in names:
            names[statement] = skeleton.declare(f"s{len(names)}", "Bool")
        return names[statement]

    def text(formula: Formula) -> str:
        return smt.boolean(formula, name_of)

    for part, owner in fixed + choices:
        skeleton.add(text(part), f"c{owner}")
    switches = dict.fromkeys(f"c{owner}" for _, owner in fixed + choices)
    while skeleton.check(switches):
        model = skeleton.model("s")
        true = {statement for statement, name in names.items() if name in model}
        literals = list(dict.fromkeys(literal for part, _ in fixed + choices for literal in _reasons(part, true)))
        clash = _refute_literals([(literal, position) for position, literal in enumerate(literals)], session)
        if clash is None:
            return None
        skeleton.add(f"(not {smt.all_of(text(literals[position]) for position in clash.owners)})")
    return Core(frozenset(int(switch[1:]) for switch in skeleton.core()))


def _holds(formula: Formula, true: set[Formula]) -> bool:
    match formula:
        case Not(body):
            return not _holds(body, true)
        case And(parts):
            return all(_holds(part, true) for part in parts)
        case Or(parts):
            return any(_holds(part, true) for part in parts)
    return formula in true


def _reasons(formula: Formula, true: set[Formula]) -> Iterator[Formula]:
    """Just enough literals to make a true formula true."""
    for part in conjuncts(formula):
        options = disjuncts(part)
        if len(options) == 1:
            yield part
        else:
            yield from _reasons(next(option for option in options if _holds(option, true)), true)


def _refute_literals(literals: Sequence[Owned], session: Session) -> Core | None:
    universals: list[Owned] = []
    witnesses: dict[Formula, list[Owned]] = {}
    named: dict[Name, list[Owned]] = defaultdict(list)
    demands = []
    for literal, owner in literals:
        match literal:
            case Of(name, body):
                named[name].append((body, owner))
            case Not(Of(name, body)):
                named[name].append((negate(body), owner))
            case (Share() as share) | Not(Share() as share):
                demands.append(masses.MassConstraint.of_share(share, literal is share, owner))
            case Exceeds(Count(body), Fraction() | Count()):
                witnesses.setdefault(body, [(body, owner)])
            case _ if (held := universal(literal)) is not None:
                universals.append((held, owner))
            case _ if (held := existential(literal)) is not None:
                witnesses.setdefault(held, [(held, owner)])
    regions = shared_regions(session, tuple(universals))
    individuals = [*named.values(), *witnesses.values()] or [[]]  # the population is never empty
    known: list[Region] = []
    for wanted in individuals:
        session.check()
        found = regions.find(wanted)
        if isinstance(found, Core):
            return found
        known.append(found)
    return masses.refute(demands, list(zip(individuals, known, strict=True)), regions, session) if demands else None
