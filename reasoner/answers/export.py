"""Labels a theory's sentences and words for an SMT-LIB script."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import partial
from typing import get_args

from reasoner.english.reader import Question, Reading
from reasoner.english.writing.describe import Describer
from reasoner.english.writing.wording import name_of
from reasoner.errors import BadInput, Undecided
from reasoner.logic.analysis import export
from reasoner.logic.analysis.consistency import Accepted, Conflict
from reasoner.logic.analysis.questions import setting_of
from reasoner.logic.formulas import Formula, Name, Predicate, both, negate
from reasoner.logic.premises import Premise
from reasoner.session import Session

_SETTLING = 5.0  # seconds; a problem that takes us longer is the very one to hand to another solver


def script(
    reading: Reading,
    given: Sequence[Premise],
    check: Callable[[Session], Accepted | Conflict],
    asked: Question | None,
    holds: bool,
    timeout: float,
) -> str:
    """The premises are as `check` takes them: rounded if they must be, and less the presuppositions of idle rules."""
    if asked and asked.how_many:
        raise BadInput('"how many" has no verdict to export; ask "At least N percent of ..." instead')
    premises, granted = given, asked.premise.presuppositions if asked else ()
    with suppress(Undecided):
        settling = Session(min(timeout, _SETTLING))
        if isinstance(accepted := check(settling), Accepted):
            premises = accepted.premises
            refused = setting_of(asked.premise, accepted, settling).refused if asked else ()
            granted = tuple(one for one in granted if one not in refused)
    labelled = [(str(one), both(one.formula, *(taken.formula for taken in one.presuppositions))) for one in premises]
    labelled += [(f"the question takes for granted that {one}", one.formula) for one in granted]
    if asked:
        side = asked.premise.formula if holds else negate(asked.premise.formula)
        labelled.append((f"{'it is true' if holds else 'it is false'} that: {asked.premise.text}", side))
    return export.script(
        labelled, partial(_label, Describer(asked.vocabulary if asked else reading.vocabulary)), Session(timeout)
    )


def _label(describer: Describer, key: Hashable) -> str | None:
    match key:
        case Predicate():
            return name_of(key)
        case Name(text):
            return text
        case str():
            return f'the degree of "{key}"'
    return describer.property(key) if isinstance(key, get_args(Formula)) else None
