"""Last resorts: slips of agreement, and phrases beyond the grammar.

Such a phrase is kept whole inside the skeleton of its clause. It holds no word that could reach beyond it.
"""

from reasoner.english.syntax.grammar import rule, shape
from reasoner.english.syntax.nodes import Clause, NounPhrase, Predicate, Refusal, Verb, Whole
from reasoner.english.syntax.phrases import Phrase
from reasoner.english.syntax.rules.nominals import after_noun

shape("Filler -> FILLER|Parenthesis Filler?", "Verbless -> NOVERB Verbless?", cost=0.9)
rule("Verb{sg,pl,past,base,en,ing} -> V{} Filler", 3.5)(lambda phrase, *_: Whole(phrase.words, "verb"))
rule("Attribute -> CONTENT|a|an|the|P Filler", 5.5)(lambda phrase, *_: Whole(phrase.words, "be"))
rule("Post -> P Verbless", 5)(after_noun)
rule("Post -> who|which|that|whose|where Filler", 6)(after_noun)


@rule("Plain -> NPsg VPpl", 4)
@rule("Plain -> NPpl VPsg", 4)
def disagreeing(phrase: Phrase, subject: NounPhrase, predicate: Predicate) -> Clause:
    if isinstance(predicate, Verb) and not predicate.complements:  # a lone word may as well be a noun
        advice = "Make both singular or both plural."
        raise Refusal(predicate.word.position, f'"{predicate.word.spelling}" does not agree with its subject', advice)
    return Clause(subject, predicate)
