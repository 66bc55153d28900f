"""What would follow, and what would clash, if some assumptions were added to consistent premises."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reasoner.logic.analysis.consistency import Accepted, shrink
from reasoner.logic.analysis.questions import Verdict, setting_of
from reasoner.logic.formulas import And, Formula, negate
from reasoner.logic.premises import Assumption, Premise
from reasoner.logic.solve.claims import base_of, hoisted
from reasoner.logic.solve.decide import Claim, bearing_on, refute, rules_out, topics
from reasoner.logic.structure import hoist
from reasoner.session import Session

_MOST_ALTERNATIVES = 6  # sets of assumptions that are tried, where they cannot all hold


class Condition(NamedTuple):
    """The verdict that a question gets with these assumptions, each of which is needed."""

    verdict: Verdict
    assumptions: tuple[Assumption, ...]


def conditional(
    question: Premise, offered: Sequence[Assumption], accepted: Accepted, session: Session
) -> Condition | None:
    """The verdict that some of the `offered` assumptions give an open question. Earlier ones are preferred."""
    additions = [assumption for assumption in offered if assumption.question is None]
    reworded = [assumption.question for assumption in offered if assumption.question is not None]
    stated = setting_of(
        question, accepted, session, [*reworded, *(assumption.formula for assumption in offered)]
    ).claims
    linked = bearing_on(And((question.formula, *reworded)), [*stated, *_claims(additions)], session)
    relevant = [additions[-1 - claim.sources[0]] for claim in linked if claim.sources and claim.sources[0] < 0]
    stated = [claim for claim in linked if not claim.sources or claim.sources[0] >= 0]
    forms = [(question.formula, ())] * bool(relevant) + [
        (assumption.question, (assumption,)) for assumption in offered if assumption.question is not None
    ]
    sets = list(consistent_sets(stated, relevant, session)) if forms else []
    for hypothesis, needed in forms:
        found: dict[Verdict, list[Assumption]] = {}
        given = [assumption.formula for assumption in needed]
        for assumed in sets:
            for verdict, supposed in ((Verdict.ENTAILED, negate(hypothesis)), (Verdict.CONTRADICTED, hypothesis)):
                if (
                    verdict not in found
                    and (core := _minimal(stated, assumed, [*given, supposed], session)) is not None
                ):
                    found[verdict] = core
                    break
        if found:
            (verdict, core), *alternatives = found.items()
            # The assumptions alone can rule out a question ("black and white"), which shows nothing about the text.
            is_absurd = verdict is Verdict.CONTRADICTED and rules_out(_claims(core), [hypothesis], session)
            return None if alternatives or is_absurd else Condition(verdict, (*core, *needed))
    return None


def clashes(
    offered: Sequence[Assumption], accepted: Accepted, limit: int, session: Session
) -> Iterator[tuple[list[Premise], list[Assumption]]]:
    """Premises that conflict under some assumptions, with those assumptions. Each clash retires its last one."""
    claims = accepted.knowledge.focus([And(tuple(assumption.formula for assumption in offered))])
    for topic in topics([*claims, *_claims(offered)]) if offered else ():
        stated = [claim for claim in topic if not claim.sources or claim.sources[0] >= 0]
        assumed = [offered[-1 - claim.sources[0]] for claim in topic if claim.sources and claim.sources[0] < 0]
        while limit and assumed and (core := _minimal(stated, assumed, [], session)):
            assumed = [assumption for assumption in assumed if assumption is not core[-1]]
            supposed = [assumption.formula for assumption in core]
            if not rules_out([], supposed, session):  # two readings of one sentence only exclude each other
                limit -= 1
                yield _premises_against(supposed, stated, accepted, session), core


def _premises_against(
    supposed: list[Formula], claims: list[Claim], accepted: Accepted, session: Session
) -> list[Premise]:
    core = set(refute(claims, supposed, session) or ())
    listed = [*base.claims, *base.beyond(claims)] if (base := base_of(claims)) else claims
    used = hoisted(claim for claim in listed if core.issuperset(claim.sources))

    def failing_part(sources: list[int]) -> list[int] | None:
        kept = {*sources}
        found = refute([claim for claim in used if kept.issuperset(claim.sources)], supposed, session)
        return None if found is None else [source for source in sources if source in found]

    sources = shrink(sorted(core), failing_part)
    return [premise for source in sources if not (premise := accepted.premises[source]).background]


def _claims(assumptions: Sequence[Assumption]) -> list[Claim]:
    """Assumptions get negative sources, to tell them from premises."""
    return [Claim(hoist(assumption.formula), (-1 - at,)) for at, assumption in enumerate(assumptions)]


def _minimal(
    stated: list[Claim], assumed: list[Assumption], supposed: list[Formula], session: Session
) -> list[Assumption] | None:
    """A minimal set of the assumptions that rules out what is supposed. The last are the first to be left out."""

    def failing_part(subset: list[Assumption]) -> list[Assumption] | None:
        sources = refute([*stated, *_claims(subset)], supposed, session)
        return None if sources is None else [assumption for at, assumption in enumerate(subset) if -1 - at in sources]

    if not rules_out([*stated, *_claims(assumed)], supposed, session):
        return None
    return shrink(failing_part(assumed) or [], failing_part)


def consistent_sets(stated: list[Claim], assumed: list[Assumption], session: Session) -> Iterator[list[Assumption]]:
    """Sets of assumptions that the claims allow: the preferred set, then one for each assumption that it excludes."""
    alternatives: list[Assumption] = []
    kept = list(assumed)
    while kept and (core := _minimal(stated, kept, [], session)):
        kept.remove(core[-1])
        if len(core) > 1:
            alternatives.append(core[-1])
        else:
            # The text itself contradicts this one, so no set may have it.
            assumed = [assumption for assumption in assumed if assumption is not core[-1]]
    yield kept
    for alternative in alternatives[:_MOST_ALTERNATIVES]:
        others = [alternative, *kept]
        while others and (core := _minimal(stated, others, [], session)):
            others.remove(core[-1])
        yield others
