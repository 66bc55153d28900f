"""The probability of an open question: from stated chances, a closed form, a sample, or the factored model."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import TypeVar

from reasoner.boxes.algebra import TooIntricate
from reasoner.boxes.chance import Chance, Query, exactly, no_chance
from reasoner.boxes.closed import closed_form
from reasoner.boxes.discrete.grounding import Grounded, ground
from reasoner.boxes.discrete.propositions import as_literal, propositional
from reasoner.boxes.fitting import with_lemmas
from reasoner.boxes.model import BoxModel, build, without_counts
from reasoner.boxes.orders import by_orders
from reasoner.boxes.relevance import about_its_classes, too_rigid
from reasoner.boxes.sampling import NO_EXISTENCE, alone, is_about_existence, may_factor, together
from reasoner.boxes.shares import share_limits, with_ratios
from reasoner.boxes.wording import normalised
from reasoner.errors import Undecided
from reasoner.logic.analysis import lemmas
from reasoner.logic.formulas import Count, Degree, Exceeds, Formula, Name, Of, Share, Some
from reasoner.logic.links import Links
from reasoner.logic.structure import conjuncts, is_plain, leaves, map_leaves, walk
from reasoner.session import Session, kept_in_session
from reasoner.settings import Settings

T = TypeVar("T")

_QUICK_CLASSES = 40  # past this, exact polynomials cost more than sampling
_MOST_CLASSES = 300
_MEMBER = Name("a member", proper=False)
_NO_NETWORK = "the chances do not fill out a network"
_NO_SAMPLE = "the sampler found no room for the boxes, or did not mix"


def chances(queries: Sequence[Query], settings: Settings, session: Session) -> list[Chance]:
    """Questions whose worlds have the same distribution are answered from one sample."""
    found: dict[int, Chance] = {}
    groups: dict[Hashable, dict[int, tuple[Query, BoxModel]]] = defaultdict(dict)
    for position, query in enumerate(queries):
        outcome = _guarded(partial(_without_sampling, query, settings, session))
        if isinstance(outcome, Chance):
            found[position] = outcome
        else:
            groups[outcome[1].distribution(), query.as_share][position] = outcome
    for group in groups.values():
        shared = together(list(group.values()), settings, session) if len(group) > 1 else [None]
        for (position, (query, model)), result in zip(group.items(), shared, strict=True):
            found[position] = result or _guarded(partial(_sampled, query, model, settings, session))
    return [found[position] for position in range(len(queries))]


def _guarded(step: Callable[[], T]) -> T | Chance:
    try:
        return step()
    except TooIntricate as error:
        return no_chance(error.reason)
    except Undecided:
        return no_chance("time ran out before there was an estimate")


def _without_sampling(query: Query, settings: Settings, session: Session) -> Chance | tuple[Query, BoxModel]:
    sentences, links = _prepared(session, tuple(query.sentences))
    stated = [chance._replace(event=normalised(chance.event)) for chance in query.stated]
    query = query._replace(sentences=sentences, question=normalised(query.question), stated=stated)
    query = query._replace(supposed=[*map(normalised, query.supposed)])
    if stated and not query.as_share and (found := _from_stated(query, settings, session)):
        return found
    question = map_leaves(query.question, _a_few_as_some)
    if without_counts(question) != question:
        return no_chance("boxes have volumes, not head counts")
    query = query._replace(sentences=[sentences[at] for at in links.linked_to(question)], question=question, stated=())
    if _lacks_a_figure(query):
        return no_chance("no premise gives a figure for that measure, so nothing says what is large or small")
    if settings.method != "sample":
        found = _of_a_member(query, session) if query.as_share else _settled(query, settings, session)
        if found:
            return found
    if may_factor(settings) and (reason := too_rigid(session, tuple(query.sentences))):
        return _instead(query, reason, settings, session)
    return _with_boxes(query, settings, session)


def _from_stated(query: Query, settings: Settings, session: Session) -> Chance | None:
    """None if no stated chance bears on the question."""
    grounded = ground(query, session)
    if grounded.stated and (found := _from_network(grounded, session)):
        return found
    if ties := lemmas.implications(query.question, [chance.event for chance in query.stated], query.sentences, session):
        grounded = ground(query._replace(sentences=[*query.sentences, *ties]), session)
    return _factored(query, _NO_NETWORK, settings, session, grounded) if grounded.stated else None


@kept_in_session
def _prepared(session: Session, sentences: tuple[Formula, ...]) -> tuple[tuple[Formula, ...], Links]:
    prepared = tuple(with_ratios([*map(normalised, sentences)], session))
    return prepared, Links(prepared)


def _a_few_as_some(statement: Formula) -> Formula:
    """A region with any volume has room for a few."""
    match statement:
        case Exceeds(Count(body), Fraction() as limit) if limit <= 2:
            return Some(body)
    return statement


def _lacks_a_figure(query: Query) -> bool:
    """Whether it asks for a measure, such as an age of 500, on a scale that the premises have no figure for."""

    def measured(sentence: Formula) -> set[str]:
        sides = ((node.left, node.right) for node in walk(sentence) if isinstance(node, Exceeds))
        figures = (pair for pair in sides if Fraction in map(type, pair))
        return {side.scale for pair in figures for side in pair if isinstance(side, Degree)}

    asked = set() if is_plain(query.question) else measured(query.question)
    return bool(asked and asked.difference(*map(measured, query.sentences)))


def _settled(query: Query, settings: Settings, session: Session) -> Chance | None:
    """Exact shares and plain comparisons can settle a question about individuals, whatever the boxes are like."""
    if not all(isinstance(leaf, Of) for leaf in leaves(query.question)):
        return None
    if not is_plain(query.question) and (ordered := by_orders(query.sentences, query.question, settings, session)):
        return exactly(ordered)
    return _by_exact_shares(query, session)


def _by_exact_shares(query: Query, session: Session) -> Chance | None:
    shares = share_limits(part for sentence in query.sentences for part in conjuncts(sentence))
    if any(share.low == share.high for share in shares):
        return _from_network(ground(query, session), session)
    return None


def _of_a_member(query: Query, session: Session) -> Chance | None:
    """A share is the chance for a member of whom nothing else is known."""
    assert isinstance(query.question, Share)
    sentences = [*query.sentences, Of(_MEMBER, query.question.subject)]
    if not all(map(as_literal, conjuncts(propositional(sentences[-1])))):
        return None
    found = _by_exact_shares(Query(sentences, Of(_MEMBER, query.question.body)), session)
    return replace(found, interval=(found.value, found.value)) if found and found.value else None


def _with_boxes(query: Query, settings: Settings, session: Session) -> Chance | tuple[Query, BoxModel]:
    sentences = with_lemmas(query.sentences, query.question, session)
    model = build(sentences, query.question, settings.nested, session)
    if settings.method != "sample":
        quick = settings.method == "auto" and bool(model.clauses)
        exact = closed_form(model, settings.prior, settings.dimensions, _QUICK_CLASSES if quick else _MOST_CLASSES)
        if exact is not None:
            return exactly(exact)
    if settings.method == "exact":
        return replace(no_chance('this question has no closed form here; use the method "auto"'), method="exact")
    return query._replace(sentences=sentences), model


def _sampled(query: Query, model: BoxModel, settings: Settings, session: Session) -> Chance:
    found = _guarded(partial(alone, model, query, settings, session))
    if found.value is None and may_factor(settings) and found != NO_EXISTENCE and session.remaining() > 0:
        return _instead(query, _NO_SAMPLE, settings, session)
    return found


def _instead(query: Query, reason: str, settings: Settings, session: Session) -> Chance:
    """Where the boxes cannot be sampled with all the premises."""
    if not query.as_share:
        is_bare = all(map(is_about_existence, leaves(query.question)))
        return NO_EXISTENCE if is_bare else _factored(query, reason, settings, session)
    found = _of_classes(query.question, query, settings, session)
    return replace(found, notes=(*found.notes, f"{reason}, so only the premises on its own classes give the estimate"))


def _of_classes(question: Formula, query: Query, settings: Settings, session: Session) -> Chance:
    if without_counts(question) != question or is_about_existence(question):
        return NO_EXISTENCE

    def attempt() -> Chance:
        near = Query(about_its_classes(question, query.sentences), question, query.as_share)
        outcome = _with_boxes(near, settings, session)
        return outcome if isinstance(outcome, Chance) else alone(outcome[1], outcome[0], settings, session)

    return _guarded(attempt)


def _from_network(grounded: Grounded, session: Session) -> Chance | None:
    from reasoner.boxes.discrete.answers import from_network  # `check` does without NumPy

    return from_network(grounded, session)


def _factored(
    query: Query, reason: str, settings: Settings, session: Session, grounded: Grounded | None = None
) -> Chance:
    from reasoner.boxes.discrete.answers import from_factors

    by_boxes = partial(_of_classes, query=query, settings=settings, session=session)
    return from_factors(grounded or ground(query, session), reason, by_boxes, settings, session)
