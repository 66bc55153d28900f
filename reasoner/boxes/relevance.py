"""Looks at what a question needs before any box is built."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import networkx as nx

from reasoner.boxes.model import BoxModel, normal_form
from reasoner.boxes.scales import grading, soften_superlative
from reasoner.logic.formulas import Atom, Every, Formula, Name, Not, Of
from reasoner.logic.independence import entangled
from reasoner.logic.structure import conjuncts, disjuncts, is_categorical, is_plain, leaves, symbols, units, universal
from reasoner.session import Session, kept_in_session

NEAR_ONLY = "the premises farthest from the question are left out of the probability"
MOST_RULES = 5
MOST_TIED = 8
MOST_EXCLUSIONS = 600  # or as many as ten to a class
NEAREST = 300  # conditions
_LEAST_RADIUS = 6
_MOST_FACTS = 500


@kept_in_session
def too_rigid(_: Session, sentences: tuple[Formula, ...]) -> str | None:
    """Why boxes would hardly fit these premises, and chains among them hardly move; None if they would."""
    rules = exclusions = 0
    for part in (part for sentence in sentences for part in conjuncts(sentence)):
        if is_categorical(part):
            exclusions += isinstance(part, Every) and isinstance(part.body, Not)
        elif (held := universal(part)) is not None:
            clauses = normal_form(held)
            rules += any(len(clause) > 2 for clause in clauses)
            exclusions += sum(len(clause) == 2 and all(type(side) is Not for side in clause) for clause in clauses)
        else:
            rules += len(disjuncts(part)) > 1
        if rules > MOST_RULES:
            return "boxes are too rigid for this many rules"
    if exclusions > max(MOST_EXCLUSIONS, 10 * len({symbol for sentence in sentences for symbol in symbols(sentence)})):
        return "boxes are too rigid for this many exclusive classes"
    tied = [] if all(map(is_plain, sentences)) else entangled(unit for part in sentences for unit in units(part))
    is_entangled = sum(not grading(soften_superlative(unit)) for unit in tied) > MOST_TIED
    return "boxes cannot follow this many relations" if is_entangled else None


def about_its_classes(question: Formula, sentences: Sequence[Formula]) -> list[Formula]:
    """The sentences with no names on just the question's classes and those above them."""
    above = nx.DiGraph(
        (rule.subject, rule.body)
        for rule in sentences
        if isinstance(rule, Every) and isinstance(rule.subject, Atom) and isinstance(rule.body, Atom)
    )
    near = {*units(question), *chain(*nx.edge_bfs(above, [unit for unit in units(question) if unit in above]))}
    parts = (part for sentence in sentences for part in conjuncts(sentence))
    return [
        part for part in parts if near.issuperset(units(part)) and not any(type(leaf) is Of for leaf in leaves(part))
    ]


def facts_near(question: Formula, facts: Sequence[Formula]) -> list[Formula]:
    """Of a table's facts, those on the question's names, and then on the names in those."""
    names = {symbol for symbol in symbols(question) if isinstance(symbol, Name)}
    found: dict[Formula, None] = {}
    for _ in range(2):
        found |= dict.fromkeys([fact for fact in facts if not names.isdisjoint(symbols(fact))][:_MOST_FACTS])
        names = {symbol for fact in found for symbol in symbols(fact) if isinstance(symbol, Name)} - names
    return list(found)


def neighbourhood(models: Sequence[BoxModel]) -> list[BoxModel] | None:
    """Models with one distribution, less the conditions far from all their questions; None if there are none such.

    Evidence fades within a few steps from box to box, since each step only tilts the sizes and places of the next.
    """
    model = models[0]
    imposed = [*model.conditions, *model.clauses]
    if len(imposed) <= NEAREST or model.covers or model.meanings or model.scales.rising:
        return None
    parents = {unit: above for each in models for unit, above in each.parents.items()}
    about = [*map(_ends, model.conditions), *((*clause.given, *clause.then) for clause in model.clauses)]
    users = defaultdict(list)
    for at, ends in enumerate(about):
        for end in ends:
            users[end].append(at)
    for unit, above in parents.items():  # a box bears on its frame as much as a condition would
        for parent in above:
            users[parent].append(len(about))
        about.append((unit,))
    reached: set[Formula | Name] = set()
    kept: set[int] = set()
    layer = [end for each in models for end in _ends(each.question)]
    for radius in range(len(about)):
        layer = list(dict.fromkeys(end for end in layer if end not in reached))
        reached.update(layer)
        for end in layer:
            fresh = [parent for parent in parents.get(end, ()) if parent not in reached]  # type: ignore[arg-type]
            reached.update(fresh)
            layer += fresh
        if not layer or (radius >= _LEAST_RADIUS and sum(at < len(imposed) for at in kept) >= NEAREST // 2):
            break
        added = {at for end in layer for at in users[end]} - kept
        kept |= added
        layer = [end for at in added for end in about[at]]
    if kept.issuperset(range(len(imposed))):
        return None
    conditions = tuple(condition for at, condition in enumerate(model.conditions) if at in kept)
    clauses = tuple(clause for at, clause in enumerate(model.clauses, len(model.conditions)) if at in kept)
    drawn = {unit: above for unit, above in parents.items() if unit in reached}
    return [replace(each, parents=drawn, conditions=conditions, clauses=clauses) for each in models]


def _ends(sentence: Formula) -> tuple[Formula | Name, ...]:
    return (*units(sentence), *(leaf.name for leaf in leaves(sentence) if isinstance(leaf, Of)))
