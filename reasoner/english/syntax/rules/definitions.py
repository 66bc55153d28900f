"""Sentences that define a term."""

from reasoner.english.lexicon.tokens import DEFINES
from reasoner.english.syntax.grammar import rule
from reasoner.english.syntax.nodes import (
    Being,
    Clause,
    Coordination,
    Definition,
    Determined,
    Nominal,
    NounPhrase,
    Refusal,
    Whole,
    Words,
)
from reasoner.english.syntax.phrases import Phrase

rule(f"Plain -> a|an|the? term? Nounsg|Nounpl|Nomsg|Nompl {DEFINES} NP", -3)(
    lambda _, term, phrase: Definition(term, phrase)
)


rule(f"Plain -> a|an|the? term? Nounsg|Nounpl {DEFINES} NP ,? and includes NP", -4)(
    lambda _, term, *phrases: Definition(term, Coordination("or", phrases))
)
rule(f"Plain -> ~Anything {DEFINES} Anything", 12)(  # a definition that is beyond the grammar does no harm
    lambda phrase, term, _: Clause(Whole(term), Whole(Words(phrase.words.leaves[len(term.leaves) + 1 :]), "be"))
)


rule("Plain -> Named means Named", -1)(lambda phrase, term, name: Clause(term, Being(name, phrase.span)))
rule("Plain -> by a|an? Nounsg|Nounpl ,? we mean NP", -3)(lambda _, term, phrase: Definition(term, phrase))


@rule("Statement -> Nounsg : Simplesg", -1)
def glossed(phrase: Phrase, term: Nominal, meaning: NounPhrase) -> Definition:
    """ "Veteran: a runner who is 50 or older"."""
    if not (isinstance(meaning, Determined) and meaning.determiner.kind in ("a", "any") and meaning.nominal.after):
        raise Refusal(phrase.part(1).start, "this is no definition", "Write a sentence with a verb.")
    return Definition(term, meaning)
