"""Assumptions on who is who, and on what kind of thing a name stands for."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from reasoner.english.assumptions.words import MOST_PREDICATES
from reasoner.english.lexicon import entries, wordnet
from reasoner.english.reader import Question, ReadText
from reasoner.english.semantics.lowering import PERSON
from reasoner.english.semantics.readings import is_switch
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing.describe import Describer
from reasoner.english.writing.lookalikes import alike_in_spelling
from reasoner.logic.formulas import TRUE, And, Atom, Every, Formula, Name, Not, Of, Or, Predicate, Same, Share, conjoin
from reasoner.logic.premises import Assumption
from reasoner.logic.structure import conjuncts, leaves, map_terms, symbols, walk

_MOST_PREMISES = 300  # that are searched for the class that the rules speak of
_MOST_NAMES = 8


def identities(reading: ReadText, vocabulary: Vocabulary) -> Iterator[Assumption]:
    """ "Dr. Okoro" is Tovi Okoro, if there is no other Okoro."""
    describer = Describer(vocabulary)
    fresh = (
        [name for name in vocabulary.names if name not in reading.vocabulary.names]
        if vocabulary is not reading.vocabulary
        else []
    )
    aliases = reading.vocabulary.known_aliases | (vocabulary.aliases(fresh) if fresh else {})
    for name, others in aliases.items():
        for other in sorted(others):
            if not {(name, other), (other, name)} & vocabulary.identified.keys():
                formula = Of(name._replace(proper=False), Same(0, other._replace(proper=other not in aliases)))
                yield Assumption(f"{describer.name(name)} is {describer.name(other)}.", "same individual", formula)


def misspelt_names(asked: Question) -> Iterator[Assumption]:
    """What is said of "Barcelon" holds of Barcelona, where only one sentence has the first."""
    names = {name.text: name for name in islice(asked.vocabulary.names, MOST_PREDICATES) if name.proper}
    spelled = [text for text in names if not (any(map(str.isdigit, text)) or entries.gender(text))]
    pairs = [pair for pair in alike_in_spelling(spelled) if all(len(word) > 2 for word in _differing(*pair))]
    describer = Describer(asked.vocabulary)
    for slip, meant in (map(names.__getitem__, order) for pair in pairs for order in (pair, pair[::-1])):
        uses = [premise for premise in (*asked.reading.stated, asked.premise) if slip in symbols(premise.formula)]
        if len(uses) == 1 and not wordnet.is_known(slip.text):
            text = f'"{describer.name(slip)}" is a misspelling of "{describer.name(meant)}".'
            mended = map_terms(uses[0].formula, {slip: meant})
            is_asked = uses[0] is asked.premise
            yield Assumption(text, "spelling", TRUE if is_asked else mended, question=mended if is_asked else None)


def _differing(first: str, second: str) -> set[str]:
    return {*first.split()} ^ {*second.split()}


def unique_descriptions(asked: Question) -> Iterator[Assumption]:
    """Whoever is a founder of Acme is "the founder of Acme". A bare "the door" says too little for that."""
    describer = Describer(asked.vocabulary)
    for premise in (asked.premise, *asked.reading.stated[:_MOST_PREMISES]):
        for taken in premise.presuppositions:
            facts = [fact for fact in conjuncts(taken.formula) if isinstance(fact, Of)]
            if facts and not (name := facts[0].name).proper and name.text.startswith("the "):
                description = conjoin(fact.body for fact in facts if fact.name == name)
                if any(isinstance(symbol, Name) for symbol in symbols(description)):
                    rule = Every(description, Same(0, name))
                    yield Assumption(f'Only one individual is "{describer.name(name)}".', "same individual", rule)


def described_names(reading: ReadText, vocabulary: Vocabulary) -> Iterator[Assumption]:
    """Fluent French is French. A noun that a rule is about, as in "every tom is a cat", names no one thing."""
    describer = Describer(vocabulary)
    for noun, part in islice(vocabulary.predicates.items(), MOST_PREDICATES) if vocabulary.names else ():
        name = Name(noun.word.rpartition(" ")[2])
        if part in ("noun", "mass") and noun == Predicate(noun.word) and name in vocabulary.names:
            rules = (rule for premise in reading.stated for rule in leaves(premise.formula) if isinstance(rule, Every))
            if not any(rule.subject == Atom(noun) for rule in rules):
                formula = Every(Atom(noun), Same(0, name))
                yield Assumption(f'"{noun.word.capitalize()}" is {describer.name(name)}.', "same individual", formula)


def _on_their_own(held: Formula, nouns: Callable[[Formula], list[Atom]]) -> Iterator[Formula]:
    """Its classes, less those that only head a phrase: "is a toy made in Peru" is about where it is made."""
    if isinstance(held, And) and len(nouns(held)) == 1:
        yield from (inner for part in held.parts if part not in nouns(held) for inner in _on_their_own(part, nouns))
    elif isinstance(held, And | Or):
        yield from (inner for part in held.parts for inner in _on_their_own(part, nouns))
    else:
        yield from _on_their_own(held.body, nouns) if isinstance(held, Not) else (held,)


def _most_general(noun: Atom, domains: Sequence[tuple[Atom, Every | Share]]) -> Atom:
    """The highest class above it that has rules of its own: many rules on penguins make nobody a penguin."""
    ruled = {domain for domain, _ in domains}
    above = {
        domain: rule.body
        for domain, rule in domains
        if isinstance(rule, Every) and rule.subject == domain and isinstance(rule.body, Atom) and rule.body in ruled
    }
    while noun in above:
        noun = above.pop(noun)  # so that a cycle ends
    return noun


def memberships(asked: Question) -> Iterator[Assumption]:
    """A name that is put in no class belongs to the one that the rules speak of."""
    vocabulary, stated = asked.vocabulary, asked.reading.stated
    if len(stated) > _MOST_PREMISES:
        return
    formulas = [premise.readings[0] if premise.readings else premise.formula for premise in stated]
    formulas += [
        taken.formula for premise in stated for taken in premise.presuppositions if isinstance(taken.formula, Of)
    ]

    def nouns(formula: Formula) -> list[Atom]:
        atoms = (part for part in conjuncts(formula) if isinstance(part, Atom) and part.terms == (0,))
        return [atom for atom in atoms if vocabulary.predicates.get(atom.predicate) in ("noun", "mass")]

    facts = [part for formula in formulas for part in conjuncts(formula) if isinstance(part, Of)]
    typed = {fact.name for fact in facts if nouns(fact.body)}
    names = [
        symbol
        for formula in (asked.premise.formula, *formulas)
        for symbol in symbols(formula)
        if isinstance(symbol, Name)
    ]
    names = [name for name in dict.fromkeys(names) if not is_switch(name)][:_MOST_NAMES]
    rules = [rule for formula in formulas for rule in walk(formula) if isinstance(rule, Every | Share)]
    domains = [(noun, rule) for rule in rules for noun in nouns(rule.subject)[-1:]]
    counts = Counter(noun for noun, _ in domains)
    narrowed = {noun for noun, rule in domains if rule.subject != noun or isinstance(rule.body, Or)}
    concluded = {
        Atom(symbol)
        for noun, rule in domains
        for symbol in symbols(rule.body)
        if isinstance(symbol, Predicate) and Atom(symbol) != noun
    }
    spoken_of = [
        noun for noun in counts if 2 * counts[noun] >= len(domains) or (noun in narrowed and noun not in concluded)
    ]
    spoken_of = list(dict.fromkeys(noun if noun in narrowed else _most_general(noun, domains) for noun in spoken_of))
    mentions = [
        leaf for formula in (asked.premise.formula, *formulas) for leaf in leaves(formula) if isinstance(leaf, Of)
    ]
    describer = Describer(vocabulary)
    for name in names:
        own = Atom(Predicate(name.text.rpartition(" ")[2]))  # "Kangaroo is an animal", "the Severn Bridge"
        if name.proper and nouns(own):
            yield Assumption(describer.sentence(Of(name, own)), "membership", Of(name, own))
    if vocabulary.persons_apart and not any(
        vocabulary.lexicon.is_person(predicate.word) and not wordnet.listed(predicate.word, "animal")
        for predicate in vocabulary.predicates
        if nouns(Atom(predicate))
    ):
        for fact in facts:  # in a story of animals alone, they are who "someone" is
            if any(wordnet.listed(noun.predicate.word, "animal") for noun in nouns(fact.body)):
                text = f'{describer.name(fact.name)} counts as "someone".'
                yield Assumption(text[0].upper() + text[1:], "membership", Of(fact.name, Atom(PERSON)))
    for name in names if spoken_of else ():
        at_issue = {inner for leaf in mentions if leaf.name == name for inner in _on_their_own(leaf.body, nouns)}
        for noun in spoken_of:
            if noun not in at_issue and (name not in typed or noun.predicate.word == "human"):
                yield Assumption(describer.sentence(Of(name, noun)), "membership", Of(name, noun))
