"""Questions: yes or no, and how many."""

from reasoner.english.syntax.grammar import rule, same
from reasoner.english.syntax.nodes import Conditional, Existence, HowMany, Leaf, Refusal
from reasoner.english.syntax.phrases import Phrase
from reasoner.english.syntax.rules.predicates import AUXILIARIES

same("Question -> Premise|YesOrNo")
same("YesOrNo -> is it true that Sentence", "YesOrNo -> is it the case that Sentence", cost=-3)
rule("YesOrNo -> Inverted", -0.5)(lambda _, clause: clause._replace(asked=True))
rule("YesOrNo -> <is|are|was|were> there NP", -1)(
    lambda phrase, word, whole: Existence(whole, phrase.start, "past" if word.text[0] == "w" else "")
)
rule("Question -> Link Condition , then? YesOrNo")(
    lambda phrase, link, condition, result: Conditional(link, condition, result, phrase.part(1).words)
)
rule("Question -> YesOrNo ,? Link Condition", 0.5)(
    lambda phrase, result, link, condition: Conditional(link, condition, result, phrase.part(-1).words, trailing=True)
)


@rule(f"Question -> {AUXILIARIES} <not> NP Attributes|VPbase|VPen", -0.5)
def negative_question(_: Phrase, denied: Leaf, *__: object) -> None:
    raise Refusal(denied.position, "a negative question has no clear yes", "Ask it without the negation.", final=True)


rule("Question -> how many of? Group VPpl", -2)(lambda _, nominal, predicate: HowMany(nominal, predicate))
rule("Question -> what share|fraction|proportion|percentage of Group VPpl", -2)(
    lambda _, nominal, predicate: HowMany(nominal, predicate)
)
