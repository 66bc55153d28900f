"""Sentences on what there is, and on how many."""

from reasoner.english.lexicon.measures import Amount, Figure, could_be_equal, is_calendar
from reasoner.english.lexicon.quantifiers import NONE, quantifier_of
from reasoner.english.syntax.grammar import constant, rule, shape
from reasoner.english.syntax.nodes import (
    Argument,
    Arithmetic,
    Being,
    Clause,
    Coordination,
    CountComparison,
    Denial,
    Determined,
    Determiner,
    Existence,
    Leaf,
    Modal,
    Nominal,
    NounPhrase,
    Predicate,
    Refusal,
    Sentence,
    Verb,
)
from reasoner.english.syntax.phrases import Phrase
from reasoner.english.syntax.rules.fronting import in_setting
from reasoner.english.syntax.rules.noun_phrases import BARE, anything
from reasoner.logic.formulas import Relation

constant("There -> there is|are|'s|exist|exists", (False, ""))
constant("There -> there is|are|'s not|never", (True, ""))
constant("There -> there does|do not exist", (True, ""))
constant("There -> there was|were|existed", (False, "past"))
constant("There -> there has|have been", (False, "past"))
constant("There -> there was|were not|never", (True, "past"))
constant("There -> there has|have not|never been", (True, "past"))
constant("There -> here is|are", (False, ""))
rule("There -> there <will|may|must|can|should|might|could|would|shall> <not>? be")(
    lambda _, word, denied: (bool(denied), {"must": "may"}.get(word.text, word.text) if denied else word.text)
)


@rule("Plain -> There IDLE? NP", -0.5)
def there_is(phrase: Phrase, there: tuple[bool, str], _: Leaf | None, whole: NounPhrase) -> Sentence:
    is_denied, mode = there
    return _denied_if(is_denied, Existence(whole, phrase.start, mode))


@rule("Plain -> There no Nouns{sg,pl} After{}?", -2)
def there_are_none(
    phrase: Phrase, there: tuple[bool, str], nouns: Coordination, after: tuple[Predicate, ...] | None
) -> Sentence:
    """The "or" of "there are no fees or charges" joins no sentences."""
    nominal = Nominal(nouns, nouns.parts[-1].plural, (phrase.part(2).start, phrase.span[1]), after=after or ())
    return there_is(phrase, there, None, Determined(Determiner("share", NONE, "no"), nominal))


@rule("Plain -> There Simple VPing", -0.5)
def there_is_doing(phrase: Phrase, there: tuple[bool, str], whole: NounPhrase, doing: Predicate) -> Sentence:
    """The participle goes with the whole noun phrase, as it would after "is"."""
    if not isinstance(whole, Determined):
        raise Refusal(phrase.start, '"there is" needs a class', "Begin with the name.")
    after = (*whole.nominal.after, Modal("progressive", "event", doing, phrase.part(2).span))
    return there_is(phrase, there, None, whole._replace(nominal=whole.nominal._replace(after=after)))


rule("Plain -> There NP ~Adjuncts", 2.5)(
    lambda phrase, there, whole, words: _denied_if(
        there[0], in_setting(Existence(whole, phrase.start, there[1]), words)
    )
)
rule("Plain -> Place is|are|stands|stand|lies|lie|sits|sit|hangs|hang NP", 1.5)(
    lambda _, place, whole: Clause(whole, place)
)


def _denied_if(denied: bool, sentence: Sentence) -> Sentence:
    return Denial(sentence) if denied else sentence


@rule("Plain -> NP <do|does> not exist", -1)
@rule("Plain -> NP <exist|exists>", -1)
def exists(phrase: Phrase, whole: NounPhrase, word: Leaf) -> Sentence:
    if not isinstance(whole, Determined) or whole.determiner.kind in ("the", "that"):
        raise Refusal(phrase.start, "only a class can be said to exist", 'Write, say, "There are no unicorns."')
    return _denied_if(word.text.startswith("do"), Existence(whole, phrase.start))


@rule("Plain -> there is|are|was|were <few|many> Nompl", -1.5)
def there_are_few(phrase: Phrase, word: Leaf, nominal: Nominal) -> Clause:
    """ "There are few poets from Spain" says that few poets are from Spain."""
    determiner = Determiner("share", quantifier_of(word.text), word.text)
    if nominal.after:
        return Clause(Determined(determiner, nominal._replace(after=nominal.after[:-1])), nominal.after[-1])
    return Clause(Determined(determiner, anything(phrase, "one")), Being(Determined(BARE, nominal), nominal.span))


@rule("Plain -> there is|are|was|were Amount Nompl|Nomsg Total", -2)
@rule("Plain -> there is|are|was|were a total of Amount Nompl|Nomsg", -2)
def in_total(phrase: Phrase, amount: Amount, nominal: Nominal, _: None = None) -> Existence:
    return Existence(Determined(Determiner("count", amount._replace(bare=False)), nominal), phrase.start)


shape("Total -> in total|all", "Total -> altogether")


@rule("Plain -> out? of the Amount Nompl , Amount VP{sg,pl}", -2)
def of_the(phrase: Phrase, total: Amount, nominal: Nominal, part: Amount, predicate: Predicate) -> Coordination:
    counted = Clause(Determined(Determiner("count", part), nominal), predicate)
    return Coordination("and", (in_total(phrase, total, nominal), counted))


# Comparisons of numbers.


@rule("Plain -> there are|were <more|fewer|less> Nompl than Nompl", -1)
@rule("Plain -> there are|were at? least? as <many> Nompl as Nompl", -1)
@rule("Plain -> <more|fewer> Nompl than Nompl VPpl", -1)
def outnumber(_: Phrase, side: Leaf, first: Nominal, second: Nominal, *doing: Predicate) -> CountComparison:
    relation: Relation = ">" if side.text == "more" else ">=" if side.text == "many" else "<"
    first, second = (nominal._replace(after=(*nominal.after, *doing)) for nominal in (first, second))
    return CountComparison(first, relation, second)


@rule("Plain -> <more|fewer> Nompl VPpl than VPpl", -1)
def more_do(phrase: Phrase, side: Leaf, nominal: Nominal, *predicates: Predicate) -> CountComparison:
    first, second = (nominal._replace(after=(*nominal.after, predicate)) for predicate in predicates)
    return outnumber(phrase, side, first, second)


@rule("Plain -> <more|fewer> Nompl Vpl NP than NP", -1)
def more_do_this(phrase: Phrase, side: Leaf, nominal: Nominal, verb: Leaf, *objects: NounPhrase) -> CountComparison:
    return more_do(phrase, side, nominal, *(Verb(verb, phrase.span, (Argument("object", thing),)) for thing in objects))


@rule("Plain -> Size is Bound Size", -2)
def arithmetic(phrase: Phrase, left: Figure, relation: Relation, right: Figure) -> Arithmetic:
    if left.unit and right.unit and left.unit.dimension != right.unit.dimension:
        raise Refusal(phrase.start, "these measures are of different kinds", "Compare like with like.", final=True)
    months, days = (left, right) if is_calendar(left.unit) else (right, left)
    if is_calendar(months.unit) and not is_calendar(days.unit) and could_be_equal(months.value, days.value):
        raise Refusal(phrase.start, "months and years differ in length", "Give both in days.", final=True)
    return Arithmetic(left, relation, right)
