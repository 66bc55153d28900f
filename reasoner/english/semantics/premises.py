"""Gathers the readings of one sentence into a premise."""

from reasoner.english.semantics.interpretation import Interpretation
from reasoner.english.semantics.lowering import Conventions, Lowering, Variant
from reasoner.english.semantics.readings import guard, merged
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.logic.formulas import Formula, disjoin, implies
from reasoner.logic.premises import Premise, Presupposition


def premise_of(
    line: tuple[str, int | None, str | None, str],
    meaning: Interpretation,
    conventions: Conventions,
    vocabulary: Vocabulary,
) -> Premise:
    text, number, source, _ = line
    lowerings = [Lowering(conventions) for _ in meaning.readings]
    formulas = [
        (choices, lowering.sentence(box)) for lowering, (choices, box) in zip(lowerings, meaning.readings, strict=True)
    ]
    best = lowerings[0]

    def variant(name: Variant) -> Formula | None:
        if (number is None and name != "exclusive") or name not in best.variants:
            return None
        return merged([(choices, Lowering(conventions, name).sentence(box)) for choices, box in meaning.readings])

    presuppositions = [
        taken
        if all(taken in other.presuppositions for other in lowerings)
        else taken._replace(formula=implies(guard(choices), taken.formula))
        for lowering, (choices, _) in zip(lowerings, formulas, strict=True)
        for taken in lowering.presuppositions
    ]
    vocabulary.uniqueness.update(dict.fromkeys(best.uniqueness))
    readings = tuple(dict.fromkeys(formula for _, formula in formulas))
    switches = tuple(
        disjoin(guard(choices) for choices, formula in formulas if formula == reading) for reading in readings
    )
    notes = [
        *best.notes,
        *[f'"{text}" has {len(readings)} readings, and a proof must hold under each'] * (len(readings) > 1),
    ]
    return Premise(
        text,
        number,
        merged(formulas),
        tuple(dict.fromkeys(presuppositions)),
        tuple(dict.fromkeys(notes)),
        variant("rounded"),
        variant("strict"),
        tuple(best.evidence),
        source=source,
        chances=tuple(best.chances),
        readings=readings if len(readings) > 1 else (),
        switches=switches if len(readings) > 1 else (),
        exclusive=variant("exclusive"),
        general=variant("general"),
    )


def witnessed(stated: Premise, named: Premise) -> Presupposition:
    """Lets a question name an indefinite of a premise. This is Skolemisation, so it proves nothing new."""
    claim = f"the question speaks of what {stated.place} introduces"
    return Presupposition(implies(stated.formula, named.formula), claim, background=True)
