"""The steps from a conflict, or from a clash in its case, to a contradiction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from reasoner.answers.clashes import Clash
from reasoner.answers.display import Section, Shown
from reasoner.answers.steps import Step, in_steps, steps_to_conflict
from reasoner.english.norms.alignment import aligned
from reasoner.english.norms.matching import oppositions
from reasoner.english.norms.norms import Norm
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.logic.analysis.derivations.sentences import abstracted, names_in
from reasoner.logic.demands import Demand
from reasoner.logic.formulas import TRUE, Count, Formula, Name, Some, both, compare, negate
from reasoner.logic.premises import Premise
from reasoner.logic.structure import substitute


@dataclass(frozen=True, repr=False)
class Refutation(Shown):
    """Why some premises cannot all be true. `steps` is empty if no short derivation is found."""

    premises: tuple[Premise, ...]
    steps: tuple[Step, ...]

    def __repr__(self) -> str:
        return str(self)

    def sections(self) -> list[Section]:
        return [Section("These cannot all be true:", [*map(str, self.premises)]), in_steps(self.steps)]

    def to_json(self) -> dict[str, Any]:
        return {name: [part.to_json() for part in getattr(self, name)] for name in ("premises", "steps")}


@dataclass(frozen=True)
class Refuter:
    """`premises` are all those of the theory, and the positions of the `norms` are among them."""

    premises: Sequence[Premise]
    vocabulary: Vocabulary
    timeout: float
    norms: Sequence[Norm] = ()

    def __call__(self, finding: Clash | Sequence[Premise]) -> Refutation:
        stated = tuple(finding.premises if isinstance(finding, Clash) else finding)
        given = [*stated, *(premise for premise in self.premises if premise.background)]
        if not isinstance(finding, Clash):
            return Refutation(stated, steps_to_conflict(given, self.vocabulary, self.timeout))
        for case, names, unmet in self._cases(finding):
            # That two rules speak of the same act has no formula but this: what they demand cannot both be so.
            assumed = [
                replace(one, formula=unmet, text=f"{one.text.rstrip('.')}, and cannot both be met.")
                if one.formula == TRUE
                else one
                for one in finding.assumptions
            ]
            if steps := steps_to_conflict(given, self.vocabulary, self.timeout, assumed, case, names):
                return Refutation(stated, steps)
        return Refutation(stated, ())

    def _cases(self, clash: Clash) -> Iterator[tuple[list[Formula], list[Name], Formula]]:
        """Conditions under which both rules apply, the individuals in them, and that the two are not both met."""
        if clash.assumptions and all(assumption.formula != TRUE for assumption in clash.assumptions):
            yield [], [], TRUE
            return
        for wide, narrow, _ in oppositions(
            [one for one in self.norms if self.premises[one.position] in clash.premises[:2]]
        ):
            if pair := aligned(wide, narrow, self.vocabulary):
                witnesses = [name for name in pair[1].witnesses if name not in pair[1].variables]
                conditions = dict.fromkeys(part for demand in reversed(pair) for part in demand.conditions)
                case = [part for part in conditions if {*witnesses}.isdisjoint(names_in(part))]
                case = [substitute(part, dict.fromkeys({*case} - {part}, TRUE)) for part in case]
                names = [name for demand in pair for name in demand.variables if name not in witnesses]
                first, second = pair
                if set(witnesses).isdisjoint(first.variables):
                    yield case, names, negate(both(_met(first), _met(second)))
                else:
                    yield case, names, negate(_met(second._replace(described=(*second.described, _met(first)))))


def _met(demand: Demand) -> Formula:
    sentence = both(*demand.described, demand.atom if demand.affirmed else negate(demand.atom))
    for name in reversed(demand.witnesses):
        held = abstracted(sentence, name)
        sentence = Some(held) if demand.more_than is None else compare(Count(held), ">", demand.more_than)
    return sentence
