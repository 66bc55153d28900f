"""A chance that is stated of a whole sentence, with or without a condition. Of a class, a chance is a share."""

from reasoner.english.semantics.composition.context import Context, state
from reasoner.english.semantics.composition.predicates import split_frequency
from reasoner.english.semantics.drs import HOW_MANY, Box, Implication, Note
from reasoner.english.syntax.nodes import (
    CHANCE,
    Chanced,
    Clause,
    Conditional,
    Coordination,
    Denial,
    Determined,
    Pronoun,
    Proper,
    Refusal,
    Sentence,
)
from reasoner.english.trees import find


def with_chances(sentence: Sentence, context: Context) -> Sentence:
    """The sentence with each chance about a particular case moved out to the clause, and its "if" made part of it."""
    match sentence:
        case Coordination("and", parts):
            return sentence._replace(parts=tuple(with_chances(part, context) for part in parts))
        case Clause(subject, predicate) if _is_particular(subject) and (found := split_frequency(predicate, context)):
            amount, adverb, rest = found
            return Chanced(amount, sentence._replace(predicate=rest), 0) if adverb.startswith(CHANCE) else sentence
        case Conditional("if" | "unless" as link, condition, result, _, trailing):
            inner = with_chances(result, context)
            is_to_you = any(pronoun.form == "you" for pronoun in find(sentence, Pronoun))
            if type(inner) is Chanced and inner.given is None and not is_to_you:
                return inner._replace(given=condition if link == "if" else Denial(condition), trailing=trailing)
        case Chanced(_, Conditional("if", condition, result, _, trailing), _, None):
            return sentence._replace(sentence=result, given=condition, trailing=trailing)
    return sentence


def _is_particular(subject: object) -> bool:
    if type(subject) is Determined:
        kind = subject.determiner.kind
        return kind == "some" or (kind in ("the", "that", "bare") and not subject.nominal.plural)
    if type(subject) is Coordination:
        return subject.connective != "and" and all(map(_is_particular, subject.parts))
    return type(subject) is Proper or (type(subject) is Pronoun and subject.form != "you")


@state.register
def _chanced(node: Chanced, context: Context) -> Box:
    if context.embedded:
        reason = "a chance cannot stand inside a condition, a denial or a choice"
        raise Refusal(node.position, reason, "State it in a sentence of its own.", final=True)
    event = state(node.sentence, context._replace(embedded=True))
    given = () if node.given is None else state(node.given, context.under_negation()._replace(variables=True))
    if not context.source.asking:
        return (Implication("if", given, event, node.trailing, share=node.amount, is_chance=True),)
    notes = [Note("the chance is left out of the question: the probability takes its place")] * bool(node.amount)
    return (
        *notes,
        *((Implication("if", given, event, node.trailing, (), HOW_MANY, is_chance=True),) if given else event),
    )
