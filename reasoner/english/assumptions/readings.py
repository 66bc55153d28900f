"""Assumptions on how a whole sentence is meant."""

from collections.abc import Iterator

from reasoner.english.reader import Question, ReadText
from reasoner.english.syntax.nodes import Being, Clause, Copula, Determined, Determiner
from reasoner.english.writing.describe import Describer
from reasoner.logic.formulas import TRUE, Every, Name, Of, implies
from reasoner.logic.premises import Assumption, Premise
from reasoner.logic.structure import conjuncts, symbols


def _reading(premise: Premise, at: int, describer: Describer) -> Assumption:
    text = f'"{premise.text}" means: {describer.sentence(premise.readings[at])}'
    return Assumption(text, "reading", premise.switches[at])


def best(asked: Question) -> Iterator[Assumption]:
    for premise in (*asked.reading.doubtful, asked.premise):
        if premise.readings:
            yield _reading(premise, 0, Describer(asked.vocabulary))


def each(reading: ReadText) -> list[list[Assumption]]:
    """The best reading of each doubtful premise, then the second best of each, and so on."""
    doubtful, describer = [premise for premise in reading.doubtful if premise.readings], Describer(reading.vocabulary)
    return [
        [_reading(premise, rank if rank < len(premise.readings) else 0, describer) for premise in doubtful]
        for rank in range(max((len(premise.readings) for premise in doubtful), default=1))
    ]


def exclusive(reading: ReadText, question: Premise | None) -> Iterator[Assumption]:
    for premise in (*reading.doubtful, *filter(None, [question])):
        if premise.exclusive is not None:
            text = f'In "{premise.text}", "either … or" means one and not both.'
            if premise is question:
                yield Assumption(text, "exclusive or", TRUE, question=premise.exclusive)
            else:
                yield Assumption(text, "exclusive or", premise.exclusive)


def as_rules(asked: Question) -> Iterator[Assumption]:
    for premise in asked.reading.doubtful:
        if premise.general is not None:
            text = (
                Describer(asked.vocabulary).sentence(premise.general)
                if not premise.readings
                else f'"{premise.text}" is a rule.'
            )
            yield Assumption(text, "rule", premise.general)


def as_definitions(asked: Question) -> Iterator[Assumption]:
    """ "A long flight is a flight that lasts over 7 hours" gives the converse too."""
    for premise in asked.reading.once(_defining):
        assert isinstance(premise.formula, Every)
        yield Assumption(
            f'"{premise.text}" is a definition.', "rule", Every(premise.formula.body, premise.formula.subject)
        )


def _defining(reading: ReadText) -> list[Premise]:
    found = []
    for premise, meaning in zip(reading.stated, reading.meanings, strict=False):
        match getattr(meaning, "tree", None), premise.formula:
            case Clause(Determined(Determiner("a")), Copula(Being(Determined(Determiner("a" | "any"), noun)))), Every():
                found += [premise] * bool(noun.after)
    return found


def without_exceptions(asked: Question) -> Iterator[Assumption]:
    """Assumes that the question's names are no exceptions to a generic; with no names, that it has none at all."""
    names = [symbol for symbol in symbols(asked.premise.formula) if isinstance(symbol, Name)]
    describer = Describer(asked.vocabulary)
    for premise in asked.reading.doubtful:
        if premise.strict is None:
            continue
        rules = [rule for rule in conjuncts(premise.strict) if isinstance(rule, Every)]
        for name in names:
            for rule in rules:
                text = f'{describer.name(name)} is no exception to "{premise.text}"'
                yield Assumption(text[0].upper() + text[1:], "generic", Of(name, implies(rule.subject, rule.body)))
        if not (names and rules):
            yield Assumption(f'"{premise.text}" has no exceptions.', "generic", premise.strict)
