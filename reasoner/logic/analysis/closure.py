"""Gives each premise that says "no others" its formula: the list of those who are proved to be such."""

from collections.abc import Sequence
from dataclasses import replace

from reasoner.logic.analysis import members
from reasoner.logic.analysis.consistency import statements
from reasoner.logic.formulas import Every, Formula, Name, Same, conjoin, disjoin
from reasoner.logic.premises import Premise
from reasoner.logic.solve.claims import is_fact
from reasoner.logic.solve.decide import Knowledge
from reasoner.logic.structure import free_variables, map_terms
from reasoner.session import Session


def with_lists(premises: Sequence[Premise], session: Session) -> list[Premise]:
    """The premises, with a formula for each that says "no others".

    "Other" refers back, so facts later in the text are not on its list. The facts of tables always are.
    """
    found = list(premises)
    closing = [at for at, premise in enumerate(premises) if premise.closes]
    facts = [at for at, premise in enumerate(premises) if _is_stated_fact(premise)] if closing else []
    knowledge, left_out = None, None
    for position in closing:
        if (later := {at for at in facts if at > position}) != left_out:
            knowledge = Knowledge(stated for stated in statements(premises, soft=False) if stated[1] not in later)
            left_out = later
            if knowledge.refute(session, expect_consistent=True) is not None:
                return found  # the premises conflict even without the lists
        assert knowledge is not None
        restrictors = premises[position].closes
        held = conjoin(
            map_terms(part, {index: index + depth for index in free_variables(part)})
            for depth, part in enumerate(reversed(restrictors))
        )
        rows = members.proved(held, len(restrictors), knowledge.focus([held]), session)
        found[position] = replace(premises[position], formula=_only(restrictors, rows))
    return found


def _is_stated_fact(premise: Premise) -> bool:
    return not (premise.columns or premise.background) and is_fact(premise.formula)


def _only(restrictors: Sequence[Formula], rows: Sequence[tuple[Name, ...]]) -> Formula:
    formula = disjoin(conjoin(Same(index, name) for index, name in enumerate(row)) for row in rows)
    for restrictor in reversed(restrictors):
        formula = Every(restrictor, formula)
    return formula
