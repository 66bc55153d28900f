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
    """ "Other" looks back: a fact further on in the text is no exception to it, though a table's is."""
    found = list(premises)
    closing = [at for at, premise in enumerate(premises) if premise.closes]
    told = [at for at, premise in enumerate(premises) if _is_told(premise)] if closing else []
    knowledge, left_out = None, None
    for position in closing:
        if (later := {at for at in told if at > position}) != left_out:
            knowledge = Knowledge(stated for stated in statements(premises, soft=False) if stated[1] not in later)
            left_out = later
            if knowledge.refute(session, hopeful=True) is not None:
                return found  # they conflict as it is
        assert knowledge is not None
        restrictors = premises[position].closes
        held = conjoin(
            map_terms(part, {index: index + depth for index in free_variables(part)})
            for depth, part in enumerate(reversed(restrictors))
        )
        rows = members.proved(held, len(restrictors), knowledge.focus([held]), session)
        found[position] = replace(premises[position], formula=_only(restrictors, rows))
    return found


def _is_told(premise: Premise) -> bool:
    return not (premise.columns or premise.background) and is_fact(premise.formula)


def _only(restrictors: Sequence[Formula], rows: Sequence[tuple[Name, ...]]) -> Formula:
    formula = disjoin(conjoin(Same(index, name) for index, name in enumerate(row)) for row in rows)
    for restrictor in reversed(restrictors):
        formula = Every(restrictor, formula)
    return formula
