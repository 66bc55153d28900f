"""What follows from the dates and amounts of a table's events, each of which is a predicate of its own."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import floor

from reasoner.english.semantics.axioms import background
from reasoner.english.semantics.events import Limits, happens_once, without_limits
from reasoner.english.semantics.limits import Limit
from reasoner.english.semantics.usage import Usage
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.logic.formulas import TRUE, Atom, Every, Formula, Or, Predicate
from reasoner.logic.premises import Presupposition
from reasoner.logic.structure import conjuncts, symbols


def consequences(
    dated: Vocabulary, known: Vocabulary, others: Iterable[Predicate], usage: Usage
) -> Iterator[tuple[Atom, Formula]]:
    """Atoms of the `dated` predicates, each with something that it implies of the `others` or of a scale."""
    verbs = {predicate.word for predicate in dated.limits}
    related = {other: known.predicates[other] for other in others if other.word in verbs}
    compared = {other: known.limits[other] for other in related if other in known.limits}
    alike = _alike(dated.limits, [limit for limits in compared.values() for limit in limits])
    words = Vocabulary(
        known.lexicon,
        predicates={predicate: dated.predicates[predicate] for predicate in alike} | related,
        limits={predicate: dated.limits[predicate] for predicate in alike} | compared,
        unlicensed=dated.unlicensed | known.unlicensed,
        scales=known.scales,
    )
    for axiom in background(words, usage, {}, ()):
        for rule in conjuncts(axiom.formula):
            while isinstance(rule, Every) and rule.subject == TRUE:
                rule = rule.body
            if isinstance(rule, Every) and isinstance(rule.subject, Atom) and rule.subject.predicate in alike:
                yield from ((Atom(same, rule.subject.terms), rule.body) for same in alike[rule.subject.predicate])


def _alike(dated: Limits, compared: list[Limit]) -> dict[Predicate, list[Predicate]]:
    """Groups the days that fall between the same compared times. They imply the same, so one stands for all."""
    spans = [time.span("calendar") for limit in compared for _, time in limit.times]
    edges = sorted({floor(edge) + step for span in spans if span for edge in span for step in (0, 1)})
    groups: dict[object, list[Predicate]] = defaultdict(list)
    for predicate, (limit, *more) in dated.items():
        is_day = limit.times and limit.is_exact and not (more or limit.role or happens_once(predicate))
        day = limit.times[0][1].span("calendar") if is_day and None not in spans else None
        groups[(without_limits(predicate, dated), bisect(edges, day[0])) if day else predicate].append(predicate)
    return {group[0]: group for group in groups.values()}


def for_question(dated: Vocabulary, known: Vocabulary, asked: Vocabulary, usage: Usage) -> Iterator[Presupposition]:
    """One rule for each new predicate of a question, with all the dates that imply it."""
    verbs = {predicate.word for predicate in asked.predicates if predicate not in known.predicates}
    limits = {predicate: found for predicate, found in dated.limits.items() if predicate.word in verbs} if verbs else {}
    fresh = [predicate for predicate in asked.predicates if predicate not in known.predicates] if limits else []
    conditions: dict[Formula, list[Atom]] = defaultdict(list)
    for atom, implied in consequences(replace(dated, limits=limits), asked, fresh, usage) if limits else ():
        if any(symbol in fresh for symbol in symbols(implied)):
            conditions[implied].append(atom)
    for implied, atoms in conditions.items():
        for terms in dict.fromkeys(atom.terms for atom in atoms):
            rule = Every(Or(tuple(atom for atom in atoms if atom.terms == terms)), implied)
            for _ in terms[1:]:
                rule = Every(TRUE, rule)
            yield Presupposition(
                rule, "the table's dates and amounts are compared with the question's", background=True
            )
