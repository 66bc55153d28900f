"""Labels a theory's sentences and words for a script in SMT-LIB, TPTP or the usual notation."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import partial
from typing import get_args

from reasoner.english.notation.reading import formulas_of
from reasoner.english.notation.symbols import FormalVocabulary, signature_of
from reasoner.english.reader import Question, ReadText
from reasoner.english.writing.describe import Describer
from reasoner.english.writing.wording import name_of
from reasoner.errors import BadInput, Undecided
from reasoner.logic.analysis import export
from reasoner.logic.analysis.consistency import Accepted, Conflict
from reasoner.logic.analysis.questions import setting_of
from reasoner.logic.formulas import Formula, Name, Predicate, both, negate
from reasoner.logic.notation import printing
from reasoner.logic.notation.signature import Signature
from reasoner.logic.premises import Premise
from reasoner.session import Session

FORMATS = "smtlib", "tptp", "logic"
_SETTLING = 5.0  # seconds; a problem that takes us longer is the very one to hand to another solver


def script(
    reading: ReadText,
    given: Sequence[Premise],
    check: Callable[[Session], Accepted | Conflict],
    asked: Question | None,
    holds: bool,
    form: str,
    timeout: float,
) -> str:
    """The premises are as `check` takes them: rounded if they must be, and less the presuppositions of idle rules."""
    if form not in FORMATS:
        raise BadInput(f"format must be smtlib, tptp or logic, not {form!r}")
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
    vocabulary, session = asked.vocabulary if asked else reading.vocabulary, Session(timeout)
    is_logic = isinstance(vocabulary, FormalVocabulary)
    formulas = [*(formula for _, formula in labelled), *([asked.premise.formula] if asked else [])]
    signature = partial(signature_of, vocabulary, [*formulas_of(premises), *formulas])
    if asked and form == "tptp":
        claim = negate(asked.premise.formula) if holds else asked.premise.formula
        conjecture = f"the conjecture{' that it is false' * holds}: {asked.premise.text}", claim
        return export.tptp_problem(labelled, conjecture, signature(), session)
    if asked:
        side = asked.premise.formula if holds else negate(asked.premise.formula)
        labelled.append((f"{'it is true' if holds else 'it is false'} that: {asked.premise.text}", side))
    if form == "tptp":
        return export.tptp_problem(labelled, None, signature(), session)
    if form == "logic":
        chances = [(str(premise), premise.chances) for premise in premises if premise.chances]
        return export.theory_file(labelled, chances, signature(), session)
    return export.script(labelled, _formal_label if is_logic else partial(_label, Describer(vocabulary)), session)


def _formal_label(key: Hashable) -> str | None:
    if isinstance(key, Predicate | Name | str):
        return Signature().spelling(key)
    return printing.write(key, Signature()) if isinstance(key, get_args(Formula)) else None


def _label(describer: Describer, key: Hashable) -> str | None:
    match key:
        case Predicate():
            return name_of(key)
        case Name(text):
            return text
        case str():
            return f'the degree of "{key}"'
    return describer.property(key) if isinstance(key, get_args(Formula)) else None
