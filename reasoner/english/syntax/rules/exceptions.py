"""Exceptions to a rule: after it, in the next sentence, or in another clause."""

from reasoner.english.lexicon import morphology, wordnet
from reasoner.english.syntax.grammar import rule, shape
from reasoner.english.syntax.nodes import (
    Being,
    Clause,
    Conditional,
    Coordination,
    Denial,
    Determined,
    Excepting,
    Leaf,
    Nominal,
    NounPhrase,
    Refusal,
    Sentence,
    Words,
)
from reasoner.english.syntax.phrases import Phrase
from reasoner.english.syntax.rules.fronting import setting_first
from reasoner.english.trees import find, rewrite

# An exception whose content stands elsewhere, or is a purpose. The rule then proves nothing about a case.
shape("Saving -> except|save as otherwise? Passive|Quality", "Saving -> except to VPbase", cost=-1)
shape("Saving -> except while|when|during|in|for|at|on|with Gerund|Passive|Place", cost=1)
shape("Saving -> except|save in|during|on|at|with|by|under NP", cost=0.5)
shape("Saving -> unless otherwise Passive|Quality|Participle", "Saving -> notwithstanding NP", cost=-1)
rule("Sentence -> ~Saving , Sentence", 0)(setting_first)


@rule("Sentence -> Plain ,? ~Saving", 0)
@rule("Sentence -> Conditional , ~Saving", -0.5)
def saving_last(phrase: Phrase, ruled: Sentence, words: Words) -> Sentence:
    return setting_first(phrase, words, ruled)


# An exception in the sentence after its rule, which `documents/exceptions.py` has joined to it.

shape("Inapplicable -> .|; however|but? ,? this|that|these Nsg|Npl? does|do|shall|will not apply", cost=-5)


@rule("Premise -> Statement|Command Inapplicable if|when|where|while Condition")
def unless_later(phrase: Phrase, ruled: Sentence, _: None, condition: Sentence) -> Conditional:
    if isinstance(ruled, Conditional) and ruled.link == "if":
        both = Coordination("and", (ruled.condition, Denial(condition)))
        return ruled._replace(condition=both)
    return Conditional("unless", condition, ruled, phrase.part(-1).words, trailing=True)


@rule("Premise -> Statement|Command Inapplicable to NP")
def except_later(phrase: Phrase, ruled: Sentence, _: None, exception: NounPhrase) -> Sentence:
    """Attaches the exception to the first class with the same noun, or else of the same sort: person or thing."""
    nominals = [part.nominal for part in find(exception, Determined)[:1]]
    classes = [part for part in find(ruled, Determined) if part.determiner.kind != "the" or part.nominal.plural]
    same_noun = [part for part in classes if nominals and _noun(part.nominal) == _noun(nominals[0])]
    is_of_persons = not nominals or _is_of_persons(nominals[0])
    yous = [clause for clause in find(ruled, Clause) if getattr(clause.subject, "form", "") == "you"]
    if is_of_persons and yous and not same_noun:
        return unless_later(phrase, ruled, None, Clause(yous[0].subject, Being(exception, phrase.span)))
    alike = same_noun or [part for part in classes if _is_of_persons(part.nominal) == is_of_persons]
    alike = alike or [part for part in classes[:1] if len(_classes(ruled)) == 1]
    if not alike:
        raise Refusal(
            phrase.part(-1).start, "it is not clear what this is an exception from", 'Use "except" in the rule.'
        )
    return rewrite(ruled, lambda node: Excepting(node, exception, phrase.start) if node is alike[0] else node)


@rule("Sentence -> Plain|Conditional ,? Except NP", -0.5)
def except_last(phrase: Phrase, ruled: Sentence, _: None, exception: NounPhrase) -> Sentence:
    """ "All staff must sign the form, except staff on leave" makes no exception among forms."""
    nominals = [part.nominal for part in find(exception, Determined)[:1]]
    nouns = [part.nominal for part in find(ruled, Determined)]
    classes = _classes(ruled)
    is_alone = len(classes) == 1 and classes[0].span[1] < phrase.part(0).span[1] - 1
    has_its_noun = nominals and any(_noun(nominal) == _noun(nominals[0]) for nominal in nouns)
    is_unlike = nominals and nouns and _is_of_persons(nouns[-1]) != _is_of_persons(nominals[0])
    if not nominals or nominals[0].head is None or not (is_alone or (nouns[1:] and (has_its_noun or is_unlike))):
        raise Refusal(phrase.part(-1).start, "this exception goes with the noun before it", "Move it there.")
    return except_later(phrase, ruled, None, exception)


def _classes(ruled: Sentence) -> list[Nominal]:
    """The nominals that could have exceptions: not "the fee", nor "a fee" after the verb."""
    return [
        part.nominal
        for at, part in enumerate(find(ruled, Determined))
        if part.nominal.plural or part.determiner.kind not in (("the", "a") if at else ("the",))
    ]


def _noun(nominal: Nominal) -> str:
    text = nominal.head.text if isinstance(nominal.head, Leaf) else ""
    return next(iter(morphology.singulars(text)), text) if nominal.plural else text


def _is_of_persons(nominal: Nominal) -> bool:
    return _noun(nominal) in ("person", "one") or wordnet.listed(_noun(nominal), "person")
