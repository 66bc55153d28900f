"""Makes the report on a theory."""

from collections.abc import Sequence
from functools import partial

from reasoner.deadline import Deadline
from reasoner.english import lookalikes
from reasoner.english.reader import Line, Reading
from reasoner.errors import Undecided
from reasoner.logic.consistency import Accepted, Conflict
from reasoner.logic.premises import Premise
from reasoner.logic.redundancy import redundant
from reasoner.logic.repairs import Diagnosis, diagnose
from reasoner.logic.suspects import suspects
from reasoner.reports import Report


def of_conflict(conflict: Conflict, reading: Reading, limit: int, timeout: float) -> Report:
    diagnosis = partial(_diagnosis, [*reading.stated, *reading.background], conflict, limit, timeout)
    return Report(False, list(conflict.premises), [], conflict.notes, _diagnose=diagnosis)


def _diagnosis(premises: Sequence[Premise], conflict: Conflict, limit: int, timeout: float) -> Diagnosis:
    return diagnose(premises, conflict, limit, Deadline(timeout))


def of_consistent(
    accepted: Accepted, reading: Reading, headings: Sequence[Line], with_redundant: bool, deadline: Deadline
) -> Report:
    if risks := lookalikes.unanalysed_overlaps(reading.vocabulary):
        raise Undecided(f"no conflict was found, but one could be hidden: {'; '.join(risks)}. Reword one of them.")
    notes = [*accepted.notes, *(f'line {one.number} is taken as a heading: "{one.text}"' for one in headings)]
    needless = redundant(accepted.premises, deadline) if with_redundant else None
    try:
        return Report(True, [], suspects(accepted, deadline), tuple(notes), needless)
    except Undecided:
        return Report(True, [], [], (*notes, "time ran out in the search for suspect premises"), needless)
