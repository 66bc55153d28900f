"""Whole sentences: subject and predicate, "there is", fronted phrases, connectives and conditionals."""

from reasoner.english.lexicon.lists import sections
from reasoner.english.lexicon.measures import Amount, Figure, could_be_equal, is_calendar
from reasoner.english.lexicon.quantifiers import ALL, QUANTIFIERS
from reasoner.english.syntax.grammar import constant, rule, same, shape
from reasoner.english.syntax.nodes import (
    Adverbial,
    Apposed,
    Argument,
    Arithmetic,
    Being,
    Binding,
    Clause,
    Complement,
    Conditional,
    Coordination,
    CountComparison,
    Denial,
    Determined,
    Determiner,
    Exemplified,
    Existence,
    Gapped,
    Leaf,
    Link,
    Located,
    Modal,
    Negated,
    Nominal,
    NounPhrase,
    Predicate,
    Pronoun,
    Proper,
    Refusal,
    Sentence,
    Subordinated,
    Variables,
    Verb,
    Whole,
    Words,
)
from reasoner.english.syntax.phrases import Phrase
from reasoner.english.syntax.rules.coordination import coordinate
from reasoner.english.syntax.rules.noun_phrases import BARE, anything
from reasoner.english.syntax.rules.predicates import HELPERS, Often, how_often, instead, under_helper
from reasoner.english.syntax.rules.relatives import with_complement
from reasoner.english.syntax.rules.verbs import Frame
from reasoner.english.trees import find, rewrite
from reasoner.logic.formulas import Relation


@rule("Plain -> NP{sg,pl} VP{}")
@rule("Plain -> NP{sg,pl} , VP{}", 4)
@rule("Plain -> NP{sg,pl} , Discourse , VP{}", 0)
@rule("Plain -> Abstract VPsg")
def clause(_: Phrase, subject: NounPhrase, *rest: Predicate) -> Clause:
    return Clause(subject, rest[-1])


rule("Abstract -> Gerund|Embedded", 3)(lambda phrase, _: Whole(phrase.words))
rule("Abstract -> Infinitive|ThatClause", 4)(lambda phrase, _: Whole(phrase.words))


@rule("Plain -> one Modal", 0.5)
def generic_one(phrase: Phrase, predicate: Predicate) -> Clause:
    return Clause(Pronoun("you", phrase.start), predicate)


@rule("Plain -> NPlist VPpl ,? respectively", -1)
def respectively(phrase: Phrase, subjects: Coordination, predicate: Predicate) -> Coordination:
    lists = [one for one in find(predicate, Coordination) if len(one.parts) == len(subjects.parts)]
    if not lists or {subjects.connective, lists[0].connective} != {"and"}:
        reason = '"respectively" needs two lists of the same length'
        raise Refusal(phrase.span[1] - 1, reason, "Write one sentence for each.")

    def paired(subject: NounPhrase, item: object) -> Clause:
        return Clause(subject, rewrite(predicate, lambda node: item if node is lists[0] else node))

    return Coordination("and", tuple(map(paired, subjects.parts, lists[0].parts)))


# Fronted phrases.
_OF_TIME = frozenset("after by before while when last next this yesterday today tomorrow later earlier".split())


@rule("Plain -> Often ,? NP{sg,pl} VP{}", 0.5)
@rule("Plain -> there is Chance that NP{sg,pl} VP{}", -3)
def adverb_first(phrase: Phrase, often: Often, subject: NounPhrase, predicate: Predicate) -> Clause:
    return Clause(subject, how_often(phrase, often, predicate))


def in_setting(sentence: Sentence, setting: Words) -> Sentence:
    """ "In Germany, ghosts pay no taxes" says nothing of what they do elsewhere."""
    mode = str(setting)
    match sentence:
        case Clause():
            return sentence._replace(predicate=Modal(mode, None, sentence.predicate))
        case Existence():
            return sentence._replace(mode=f"{sentence.mode} {mode}".strip())
        case Conditional():
            return sentence._replace(result=in_setting(sentence.result, setting))
        case Coordination():
            return sentence._replace(parts=tuple(in_setting(part, setting) for part in sentence.parts))
    raise Refusal(setting.leaves[0].position, "this phrase has no clause to go with", "Move it after its verb.")


@rule("Sentence -> ~Setting , Sentence", 1.5)
@rule("Sentence -> ~Setting Sentence", 3)
def setting_first(_: Phrase, setting: Words, sentence: Sentence) -> Sentence:
    is_time = setting.texts[0] in _OF_TIME
    return (is_time and _in_event(sentence, Adverbial(setting))) or in_setting(sentence, setting)


@rule("Sentence -> <after|by> VPing , NP Formerly", -0.25)
def done_first(phrase: Phrase, _: Leaf, done: Predicate, subject: NounPhrase, predicate: Predicate) -> Sentence:
    setting = Words(phrase.words.leaves[: phrase.part(2).start - phrase.start])
    later = setting_first(phrase, setting, Clause(subject, predicate))
    return Clause(subject, Coordination("and", (Modal("past", "event", done), later.predicate)))


shape("Setting -> ADV|PLAINADV|HEDGE|otherwise", cost=0.5)  # dearer than the adjectives of "fast, cheap cars"
shape("Setting -> Preposition|while|when Gerund", "Setting -> while|before|after|until|once Plain", cost=-0.5)
shape(
    "Setting -> every|each|last|next|this TIME", "Setting -> even if|when Condition", "Setting -> Preposition Embedded"
)
shape("Setting -> Preposition ADJ|PLAINADV", "Setting -> as|if|where|when|once Passive|Quality", cost=1)
for _words in sections("adverbs")["non-committal prepositions"]:
    shape(f"Setting -> {_words} NP|Gerund|Embedded", cost=-1.5)


def _is_particular(subject: NounPhrase) -> bool:
    if isinstance(subject, Determined):
        return subject.determiner.kind in ("the", "that", "a", "some", "count")
    return isinstance(subject, Proper | Pronoun | Apposed | Coordination)


@rule("Sentence -> Prepositional , Sentence", 0.5)
@rule("Sentence -> Prepositional Sentence", 2)
def preposition_first(phrase: Phrase, fronted: Complement, sentence: Sentence) -> Sentence:
    match sentence, fronted:
        case Existence(), Argument():
            return _there_in(phrase.part(0), fronted, sentence)
        case Denial(Existence() as inner), Argument():
            return Denial(_there_in(phrase.part(0), fronted, inner))
    return _in_event(sentence, fronted) or in_setting(sentence, phrase.part(0).words)


def _in_event(sentence: Sentence, fronted: Complement) -> Clause | None:
    """Of one event it says what it would say after the verb."""
    if not isinstance(sentence, Clause) or not _is_particular(sentence.subject):
        return None
    is_event = any(modal.mode in ("past", "progressive", "will") for modal in find(sentence.predicate, Modal)[:1])
    moved = is_event and with_complement(sentence.predicate, fronted)
    return Clause(sentence.subject, moved) if moved else None


def _there_in(phrase: Phrase, fronted: Argument, sentence: Existence) -> Sentence:
    if not isinstance(whole := sentence.phrase, Determined):
        return in_setting(sentence, phrase.words)
    place = Located(fronted.slot, fronted.phrase, phrase.span)
    return sentence._replace(phrase=whole._replace(nominal=whole.nominal._replace(after=(*whole.nominal.after, place))))


@rule("Sentence -> Reduced|Related , NP{sg,pl} VP{}", 2)
def participle_first(_: Phrase, aside: Predicate, subject: NounPhrase, predicate: Predicate) -> Clause:
    match aside, predicate:
        case Modal("progressive", _, Modal("past") as done), _:  # "Having lost, ..."
            aside = done
        case Modal("progressive", _, doing), Modal("past"):
            aside = Modal("past", "event", doing)
    return Clause(Apposed(subject, aside), predicate)


@rule("Sentence -> instead|rather of|than VPing , NP{sg,pl} VP{}", -1)
def instead_first(phrase: Phrase, undone: Predicate, subject: NounPhrase, done: Predicate) -> Clause:
    return Clause(subject, instead(phrase, done, undone))


@rule("Sentence -> in? order? to VPbase , Sentence", 0.5)
@rule("Sentence -> in? order? to VPbase Sentence", 2)
def purpose_first(phrase: Phrase, goal: Predicate, sentence: Sentence) -> Sentence:
    """ "To vote, you must be 18" makes the age a condition of voting."""
    purpose = Words(phrase.words.leaves[: phrase.part(-1).start - phrase.start])
    purpose = Words(tuple(leaf for leaf in purpose.leaves[purpose.texts.index("to") :] if leaf.text != ","))
    match sentence:
        case Clause(subject, Modal("must", _, needed)) if not isinstance(subject, Pronoun) or subject.form != "it":
            same_subject = subject if isinstance(subject, Pronoun) else Pronoun("they", phrase.span[1])
            return Conditional("only if", Clause(same_subject, needed), Clause(subject, goal), purpose, trailing=True)
    return in_setting(sentence, purpose)


@rule("Sentence -> <because|since|as|although|though|while|whereas> Condition , Sentence", 0.5)
@rule("Sentence -> even <though> Condition , Sentence", -1)
@rule("Sentence -> <when|after> Past , Sentence", -0.25)
def reason_first(phrase: Phrase, word: Leaf, reason: Sentence, sentence: Sentence) -> Sentence:
    if word.text not in ("although", "though", "while", "whereas") and isinstance(sentence, Clause):
        leaves, main = phrase.words.leaves, phrase.part(-1)
        said = leaves[main.start - phrase.start :][_subject_length(main) :] + leaves[: main.start - phrase.start - 1]
        sentence = Clause(sentence.subject, Subordinated(sentence.predicate, None, Words(said)))
    return Coordination("and", (reason, sentence))


def _subject_length(sentence: Phrase) -> int:
    while len(sentence.derivation.children) == 1:
        sentence = sentence.part(0)
    return sentence.part(-1).start - sentence.start


@rule("Sentence -> for Swept , Sentence", -1)
@rule("Sentence -> for Swept Conditional", 0)
def for_every(_: Phrase, whole: Determined, sentence: Sentence) -> Binding:
    """ "For all humans" gives the range that "for everyone" does."""
    head = whole.nominal.head
    if isinstance(head, Leaf) and head.text.removesuffix("s") in ("human", "individual"):
        whole = whole._replace(nominal=whole.nominal._replace(head=head._replace(text="person", tag="Nsg")))
    return Binding(whole, sentence)


rule("Swept -> someone|anyone|everyone Aftersg?")(
    lambda phrase, after: Determined(
        Determiner("share", ALL, "every"), anything(phrase, "person")._replace(after=after or ())
    )
)
rule("Swept -> every|each|any|all Nomsg|Nompl")(
    lambda _, nominal: Determined(Determiner("share", ALL, "every"), nominal)
)


@rule("Sentence -> for every|each|any|all two|three? Nounsg|Nounpl? ~Letters ,? Sentence", -3)
def for_letters(_: Phrase, nominal: Nominal | None, letters: Words, sentence: Sentence) -> Variables:
    return Variables(tuple(leaf for leaf in letters.leaves if leaf.tag == "LETTER"), nominal, sentence)


shape("Letters -> LETTER", "Letters -> LETTER , Letters", "Letters -> LETTER ,? and LETTER")

for _words in sections("function-words")["discourse words"]:
    shape(f"Discourse -> {_words}", cost=-0.5 * _words.count(" "))


@rule("Plain -> either NP{sg,pl} VP{}", 3)
def either_first(phrase: Phrase, subject: NounPhrase, predicate: Predicate) -> Clause:
    """ "Either Bo sings or dances" has its bracket too early."""
    if not any(one.connective in ("or", "xor") for one in find(predicate, Coordination)):
        raise Refusal(phrase.start, 'this "either" has no "or"', "Give the other option, or leave it out.")
    return Clause(subject, predicate)


# Orders.


@rule("Order -> please? <do> not VPbase")
@rule("Order -> please? <never> VPbase")
@rule("Order -> <please> VPbase")
def order(_: Phrase, word: Leaf, predicate: Predicate) -> Clause:
    """ "Do not share passwords" is "you may not share passwords"."""
    ruling = Modal("must", "rule", predicate) if word.text == "please" else Negated(Modal("may", "rule", predicate))
    return Clause(Pronoun("you", word.position), ruling)


rule("Imperative -> VPbase")(lambda phrase, predicate: order(phrase, Leaf("please", "please", phrase.start), predicate))
same("Plain -> Order", cost=1)
same("Result -> Sentence")
same("Result -> Imperative", cost=3)
rule("Command -> ~Setting , Imperative", 1.5)(setting_first)
rule("Command -> ~Infinitive , Imperative", 1)(setting_first)
rule("Command -> ~Prepositional , Imperative", 1)(setting_first)
same("Command -> Imperative")

# "There is".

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
    sentence = Existence(whole, phrase.start, there[1])
    return Denial(sentence) if there[0] else sentence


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
    determiner = Determiner("share", next(row for row in QUANTIFIERS if word.text in row.words), word.text)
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
    return more_do(phrase, side, nominal, *(Verb(verb, phrase.span, (Argument("object", one),)) for one in objects))


@rule("Plain -> Size is Bound Size", -2)
def arithmetic(phrase: Phrase, left: Figure, relation: Relation, right: Figure) -> Arithmetic:
    if left.unit and right.unit and left.unit.dimension != right.unit.dimension:
        raise Refusal(phrase.start, "these measures are of different kinds", "Compare like with like.", final=True)
    months, days = (left, right) if is_calendar(left.unit) else (right, left)
    if is_calendar(months.unit) and not is_calendar(days.unit) and could_be_equal(months.value, days.value):
        raise Refusal(phrase.start, "months and years differ in length", "Give both in days.", final=True)
    return Arithmetic(left, relation, right)


# Sentences within sentences.

for _words in ("not the case", "not true", "false", "untrue", "impossible"):
    rule(f"Plain -> it is|'s {_words} that Sentence", -3)(lambda _, sentence: Denial(sentence))
    rule(f"Plain -> it is|'s {_words} that Plain or that Plain", -3)(
        lambda _, *parts: Denial(Coordination("or", parts))
    )
same("Plain -> it is|'s true that Sentence", "Plain -> it is|'s the case that Sentence", cost=-3)
same("Plain -> ( Sentence )", "Sentence -> Plain|Conditional|Sentences", "Condition -> Plain|Sentences")
coordinate("Sentences", "Plain", 1, later="Next")
same("Next -> Plain", "Next -> Also")
rule("Next -> Discourse ,? Plain", 1)(lambda _, __, sentence: sentence)


@rule(f"Also -> <so|neither|nor> <{HELPERS}> NP", -1.5)
def so_does(_: Phrase, word: Leaf, helper: Leaf, subject: NounPhrase) -> Clause:
    return Clause(subject, under_helper(helper, None, denied=word.text != "so"))


rule("Also -> Extended ,? too|also", 1)(lambda phrase, subject: Gapped(subject, (), phrase.start))
rule("Gapped -> Extended ,? Frame")(lambda phrase, subject, frame: Gapped(subject, frame, phrase.start))
same("Next -> Gapped", cost=3.5)
same("Contrasted -> Named")
rule("Contrasted -> the Nounsg|Nounpl", 0.5)(lambda _, nominal: Determined(Determiner("the"), nominal))


@rule("Sentence -> Named VPsg ,|; and|but? Contrasted ,? Frame", -0.5)
def gapping(phrase: Phrase, first: NounPhrase, predicate: Predicate, second: NounPhrase, frame: Frame) -> Coordination:
    return Coordination("and", (Clause(first, predicate), Gapped(second, frame, phrase.part(-1).start)))


def _and(_: Phrase, *parts: Sentence) -> Coordination:
    return Coordination("and", parts)


rule("Sentence -> Plain , Also", 1)(_and)
rule("Sentence -> Plain ,? nor Inverted")(lambda _, first, second: Coordination("and", (first, Denial(second))))
rule("Sentence -> Plain ,? so|yet|then Sentence", 2.5)(_and)
rule("Sentence -> Plain , Sentence", 6)(_and)
rule("Sentence -> Plain|Conditional ;|-|: Statement|Command", 1.25)(_and)
rule("Sentence -> Plain|Conditional ,? and|but Conditional", 1.25)(_and)
rule("Sentence -> Conditional , and|but Plain", 2)(_and)
rule("Sentence -> Plain ,? or ,? Conditional", 2)(lambda _, *parts: Coordination("or", parts))


@rule("Sentence -> Plain :|- Listed", 1)
def with_list(phrase: Phrase, sentence: Sentence, examples: NounPhrase) -> Sentence:
    """The list gives members of the last noun phrase that is counted, or else plural."""
    plurals = [one for one in find(sentence, Determined) if one.nominal.plural]
    counted = [one for one in plurals if one.determiner.kind == "count"]
    if not plurals:
        raise Refusal(phrase.part(1).start, "this list has no plural to belong to", "Make it a sentence of its own.")
    whole = (counted or plurals)[-1]
    return rewrite(sentence, lambda node: Exemplified(node, examples) if node is whole else node)


# Conditionals.

for _words, _link in (
    ("if|when|whenever", "if"),
    ("provided|providing that?", "if"),
    ("as|so long as", "if"),
    ("on condition that", "if"),
    ("in the event that", "if"),
    ("assuming|supposing that?", "if"),
    ("each|every time", "if"),
    ("unless", "unless"),
    ("except when|if|where", "unless"),
    ("only if|when", "only if"),
    ("but only if|when", "only if"),
    ("if and only if", "iff"),
    ("iff", "iff"),
    ("exactly when", "iff"),
):
    constant(f"Link -> {_words}", _link, -1.5 if " " in _words else 0)
same("Opening -> Link")
constant("Opening -> once|where", "if", 0.5)


@rule("Conditional -> Opening Condition , then? Result", 0)
@rule("Conditional -> Opening Condition then Result", 0)
@rule("Conditional -> Opening Condition Result", 1)
@rule("Conditional -> Opening Condition , than Result", 3)
def condition_first(phrase: Phrase, link: Link, condition: Sentence, result: Sentence) -> Conditional:
    return Conditional(link, condition, result, phrase.part(1).words)


@rule("Conditional -> should NP VPbase , then? Result", 0)
def should(phrase: Phrase, subject: NounPhrase, predicate: Predicate, result: Sentence) -> Conditional:
    return Conditional("if", Clause(subject, predicate), result, phrase.part(1).words)


rule("Condition -> Plain ,? and|or if|when Condition", 0.5)(
    lambda phrase, *parts: Coordination(
        "or" if "or" in phrase.words.texts[phrase.part(0).span[1] - phrase.start :][:2] else "and", parts
    )
)


@rule("Conditional -> Plain ,? Link Condition", 0.5)
@rule("Conditional -> Sentences , Link Condition", 1.5)
@rule("Conditional -> Plain ( Link Condition )", 0)
@rule("Command -> Imperative ,? Link Condition", 0.5)
def condition_last(phrase: Phrase, result: Sentence, link: Link, condition: Sentence) -> Conditional:
    words = phrase.part(
        -2 if phrase.words.texts[-1] == ")" and phrase.part(-1).span[1] - phrase.part(-1).start == 1 else -1
    ).words
    return Conditional(link, condition, result, words, trailing=True)


@rule("Conditional -> NP{sg,pl} Restricted{} ,? if|when|once|where Condition", -0.5)
def only_early(phrase: Phrase, subject: NounPhrase, predicate: Predicate, condition: Sentence) -> Conditional:
    """ "Rent can only rise when the term ends" is "... only when"."""
    return Conditional("only if", condition, Clause(subject, predicate), phrase.part(-1).words, trailing=True)


same("Restricted{sg,pl} -> only VP{}")
rule("Restricted{sg,pl} -> <is|are|was|were> only Attributes")(lambda _, helper, rest: under_helper(helper, rest))
rule("Restricted{sg,pl} -> <can|may|will|must|shall|should|could> only VPbase")(
    lambda _, helper, rest: under_helper(helper, rest)
)


@rule("Conditional -> NP{sg,pl} VP{} ,? Link Attributes", 3)
def verbless_condition(
    phrase: Phrase, subject: NounPhrase, predicate: Predicate, link: Link, state: Predicate
) -> Conditional:
    """ "Items are refundable unless damaged"."""
    condition = Clause(Pronoun("they", phrase.part(-1).start), state)
    return Conditional(link, condition, Clause(subject, predicate), phrase.part(-1).words, trailing=True)


@rule("Conditional -> Link Attributes , then? NP{sg,pl} VP{}", 3)
def verbless_first(
    phrase: Phrase, link: Link, state: Predicate, subject: NounPhrase, predicate: Predicate
) -> Conditional:
    condition = Clause(Pronoun("they", phrase.span[1]), state)
    return Conditional(link, condition, Clause(subject, predicate), phrase.part(1).words, trailing=True)


@rule("Conditional -> NP{sg,pl} , Link Condition , VP{}", 1)
def condition_inside(
    phrase: Phrase, subject: NounPhrase, link: Link, condition: Sentence, predicate: Predicate
) -> Conditional:
    return Conditional(link, condition, Clause(subject, predicate), phrase.part(3).words, trailing=True)


same("Statement -> Sentence|Also", "Premise -> Statement")
rule("Statement -> Discourse ,? Sentence|Also", 0.25)(lambda _, __, sentence: sentence)


@rule("Premise -> Command", 4.5)
def command(phrase: Phrase, sentence: Sentence) -> Sentence:
    if phrase.words.leaves[0].tag in ("PLAINADV", "either"):
        raise Refusal(0, "this sentence has no subject", "Say whom or what it is about.")
    return sentence
