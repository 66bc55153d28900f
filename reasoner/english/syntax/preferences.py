"""Costs that depend on more of a tree than one rule sees. They rerank the chart's best trees."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from reasoner.english.lexicon import entries, morphology, wordnet
from reasoner.english.lexicon.lists import word_list
from reasoner.english.lexicon.measures import Amount
from reasoner.english.syntax.clues import Clues
from reasoner.english.syntax.nodes import (
    Adverbial,
    Apposed,
    Argument,
    Being,
    Clause,
    Comparison,
    Coordination,
    Determined,
    Determiner,
    Excepting,
    Exemplified,
    Gapped,
    Leaf,
    Located,
    Measure,
    Modal,
    Nominal,
    NounPhrase,
    Proper,
    Verb,
    Whole,
    Words,
)
from reasoner.english.syntax.words import Word
from reasoner.english.trees import find, walk

_TAKE_A_PREPOSITION = word_list("nouns", "take a preposition")
_TIMES = word_list("nouns", "times")
_NO_ADJUNCTS = word_list("verbs", "take no adjuncts")
_ALIKE_IN_THE_PAST = {verb for verb, forms in morphology.IRREGULAR_VERBS.items() if verb in forms["participle"]}
_VERBS_WITH_A_PREPOSITION = word_list("verbs", "take a preposition")
_TWO_OBJECTS = word_list("verbs", "dative", "take two objects", "benefactive", "take an object and predicate")
_DATIVE = word_list("verbs", "dative")
_GO_WITH_OVER = frozenset({"carry", "roll", "hand"})
_CONDITIONS = frozenset({"if", "unless"})
_NO_WORD = Leaf("", "", 0)
_INSIDE_NAMES = ["of"], ["for"], ["and"]
_FARTHEST_PARALLEL = 12  # words


def penalty(tree: Any, sentence: Sequence[Word], clues: Clues) -> float:
    total = 0.0
    for node in walk(tree):
        kind = type(node)
        if kind is Verb:
            total += 4 * _loses_its_particle(node, sentence)
            total += sum(_attachments(node, clues)) + 2 * (_has_a_time_as_object(node) or _is_misread_participle(node))
        elif kind is Coordination:
            total += 2.5 * _ends_in_a_participle(node, sentence) + _splits_an_infinitive(node, sentence)
            total += sum(_unlike_parts(node)) + _broken_parallel(node, sentence) + _has_a_stray_comma(node, sentence)
        elif kind is Being:  # "is a bulldog, and every dog barks"
            total += 3 * (getattr(node.phrase, "determiner", Determiner("bare")).words in ("every", "each"))
            total += 4 * _splits_a_possessive(node, sentence)
        elif kind is Excepting:
            total += 1.5 * _is_an_unlike_exception(node, sentence)
        elif kind is Whole or kind is Adverbial:
            total += 2 * _hides_a_condition(node.words) + 3 * ("-" in node.words.texts and "(" not in node.words.texts)
            total += kind is Whole and _is_a_stray_clause(node, sentence)
        elif kind is Modal:
            total += 1.5 * _takes_is_for_has(node, sentence)
        elif kind is Apposed:
            total += sum(_misplaced_asides(node, sentence))
        elif kind is Exemplified:
            total += 4 * _has_a_person_for_a_thing(node)
        elif kind is Nominal:  # "a clerk who has access to the safe" is no clerk to the safe
            total += any(type(first) is Verb and type(later) is Located for first, later in pairwise(node.after))
        elif kind is Gapped:
            total += 3 * _splits_a_name(node.subject, sentence)
    return total


def _nominal_at_end(phrase: NounPhrase) -> Nominal | None:
    """The noun that a following preposition would stand next to."""
    if type(phrase) is Coordination:
        return _nominal_at_end(phrase.parts[-1])
    if type(phrase) is not Determined:
        return None
    nominal = phrase.nominal
    if nominal.after:
        return _nominal_at_end(nominal.after[-1].phrase) if type(nominal.after[-1]) is Located else None
    return _nominal_at_end(nominal.owner) if nominal.owner is not None and not nominal.possessive else nominal


def _stems(nominal: Nominal | None) -> list[str]:
    head = nominal and (nominal.head.parts[-1].head if type(nominal.head) is Coordination else nominal.head)
    return [*morphology.singulars(head.text)[:1], head.text] if type(head) is Leaf else []


def _first_nominal(phrase: NounPhrase) -> Nominal | None:
    return next((part.nominal for part in find(phrase, Determined)), None)


def _is_an_unlike_exception(node: Excepting, sentence: Sequence[Word]) -> bool:
    nominals = _first_nominal(node.phrase), _first_nominal(node.exception)
    own, excepted = map(_stems, nominals)
    is_of_another = {*own}.isdisjoint(excepted) and any(
        word.token.text in excepted for word in sentence[: node.position]
    )
    is_indefinite = node.position > 0 and getattr(node.phrase, "determiner", Determiner("bare")).kind == "a"
    return all(nominals) and (is_of_another or is_indefinite or _is_of_persons(own) != _is_of_persons(excepted))


def _attachments(verb: Verb, clues: Clues) -> Iterator[float]:
    """Attachment penalties. A preposition goes with the word that selects it, and "from" with an agent before it."""
    objects = [phrase.phrase if type(phrase) is Excepting else phrase for phrase in verb.objects]
    slots = {part.slot for part in verb.complements if type(part) is Argument}
    for place in objects[0].nominal.after[-1:] if objects and type(objects[0]) is Determined else ():
        if type(place) is Located and place.preposition not in slots:
            yield 1.5 * any(f"{stem} {place.preposition}" in _VERBS_WITH_A_PREPOSITION for stem in _verb_stems(verb))
        if type(place) is Located and place.preposition == "by" and verb.voice == "active":
            is_named = type(place.phrase) is Proper and not _is_a_time(place.phrase)  # "a novel by Austen"
            yield 1.5 * (not is_named and getattr(place.phrase, "determiner", Determiner("bare")).kind == "bare")
    if objects and verb.voice != "active":
        yield 3.5 * (type(verb.complements[0]) is Adverbial)  # "poured down the sink"
        yield 1.5 * _TWO_OBJECTS.isdisjoint(_verb_stems(verb))  # "are restricted data"
    for before, after in pairwise(verb.complements):
        if type(after) is Comparison and after.word and type(after.rival) is Amount and type(before) is Argument:
            yield 2.5  # "accepts no bag heavier than 30 kg"
        if type(before) is Measure and type(after) is Argument and after.slot == "of":
            is_plural = getattr(_first_nominal(after.phrase or ()), "plural", False)  # "attended 70% of the classes"
            yield 3 * (is_plural and before.words.texts[-1] in ("%", "percent", "cent"))
        if type(before) is not Argument or type(after) is not Argument:
            continue
        stems = _stems(_nominal_at_end(before.phrase))
        if any(f"{stem} {after.slot}" in _TAKE_A_PREPOSITION for stem in stems):
            is_dative = after.slot == "to" and before.slot == "object" and not _DATIVE.isdisjoint(_verb_stems(verb))
            yield 0 if is_dative else 1.25
        elif stems and clues.narrows(stems[-1], after.slot, [leaf.text for leaf in find(after.phrase or (), Leaf)]):
            yield 1
        elif before.slot == "object" and not _NO_ADJUNCTS.isdisjoint(_verb_stems(verb)):
            yield 0.8
        elif before.slot == "by" and after.slot == "from" and _is_of_persons(stems):
            yield 0.75


def _is_a_time(name: Proper) -> bool:
    return any(leaf.text in _TIMES or leaf.tag in ("MONTH", "CLOCK", "DAY") for leaf in name.words.leaves)


def _has_a_time_as_object(verb: Verb) -> bool:
    """Whether a time is misread as a second object, as in "reads the paper every morning"."""
    phrases = {part.slot: part.phrase for part in verb.complements if type(part) is Argument}
    return "recipient" in phrases and not _TIMES.isdisjoint(_stems(_nominal_at_end(phrases.get("object"))))


def _loses_its_particle(verb: Verb, sentence: Sequence[Word]) -> bool:
    """Whether the "over" of a phrasal verb is misread as a bound, as in "carry over 5 days"."""
    following = [word.token.text for word in sentence[verb.word.position + 1 :][:1]]
    is_phrasal = following == ["over"] and not _GO_WITH_OVER.isdisjoint(_verb_stems(verb))
    return is_phrasal and not any(
        type(part) is Adverbial and part.words.texts == ("over",) for part in verb.complements
    )


def _verb_stems(verb: Verb) -> list[str]:
    return [verb.word.text, *morphology.all_verb_stems(verb.word.text)]


def _is_misread_participle(verb: Verb) -> bool:
    """Whether a participle is misread as the main verb, as in "Rules set out by the board"."""
    slots = [part.slot for part in verb.complements if type(part) is Argument]
    is_active_past = verb.voice == "active" and (verb.word.tag == "Vpast" or verb.word.text in _ALIKE_IN_THE_PAST)
    agents = [part.phrase for part in verb.complements if getattr(part, "slot", "") == "by"]
    return is_active_past and slots[:1] == ["by"] and getattr(agents[0], "determiner", Determiner("bare")).kind == "the"


def _is_of_persons(stems: Sequence[str]) -> bool:
    return any(stem == "person" or wordnet.listed(stem, "person") for stem in stems)


def _unlike_parts(listed: Coordination) -> Iterator[float]:
    """After "be", a name or a noun more likely goes on with the noun phrase before it: "by Bo and a colleague"."""
    for before, after in pairwise(listed.parts):
        if type(before) is Verb and type(after) is Located and before.complements:
            yield 1.5 * (getattr(before.complements[-1], "slot", "") == after.preposition)  # "made by Bo or by Cy"
        if type(after) is Modal and after.mode == "past" and getattr(listed.parts[0], "predicate", None):
            yield _is_ruled(listed.parts[0])  # "cannot sell or buy what was made, packed or sent"
        if type(after) is Determined and type(before) is Determined and _lacks_an_article(after):
            yield before.determiner.kind != "bare"  # "their parent or guardian"
        if type(after) is Proper and type(before) is Determined and _ends_in_a_name(before):
            yield 1.5  # "a request whose method is GET or HEAD"
        if _could_be_a_verb(after) and all(leaf.capital for leaf in find(before, Leaf)):
            yield 1.5  # "is married to Bo and lives in Porto"
        if type(after) is not Being or listed.bracketed:
            continue
        if type(before) is not Being and type(after.phrase) is Determined and after.phrase.nominal.possessive:
            yield 2 * after.phrase.nominal.plural  # "must be able to list pupils and their marks"
        is_name = type(after.phrase) is Proper and wordnet.uses(after.phrase.words.texts[-1], "adj") is None
        if is_name and not (type(before) is Being and type(before.phrase) is Proper):
            yield 2
        elif type(before) is Verb and before.voice != "active" and before.complements:
            last = before.complements[-1]
            determiners = [getattr(getattr(part, "phrase", None), "determiner", None) for part in (last, after)]
            is_agent = (
                before.voice == "passive"
                and listed.connective == "and"
                and getattr(last, "slot", "") in ("by", "object")
            )
            yield is_agent or (determiners[0] is not None and determiners[0] == determiners[1])


def _ends_in_a_name(phrase: Determined) -> bool:
    clauses = [part for part in phrase.nominal.after[-1:] if type(part) is not Located]
    return bool(clauses) and max(find(clauses[0], Leaf), key=lambda leaf: leaf.position, default=_NO_WORD).tag == "NAME"


def _splits_an_infinitive(listed: Coordination, sentence: Sequence[Word]) -> bool:
    """Whether the "receive" of "allows Bo to send and receive mail" is taken to go with "allows"."""
    first, last = listed.parts[0], listed.parts[-1]
    if type(last) is not Verb or not last.objects or last.word.position < 3 or type(first) is not Verb:
        return False
    return sentence[last.word.position - 3].token.text == "to" and first.word.position < last.word.position - 3


def _takes_is_for_has(node: Modal, sentence: Sequence[Word]) -> bool:
    """ "It's insured" is passive."""
    is_bare = node.mode == "past" and type(node.predicate) is Verb and not node.predicate.objects
    return is_bare and [word.token.text for word in sentence[node.span[0] - 1 : node.span[0] + 1]] == ["it", "'s"]


def _is_a_stray_clause(node: Whole, sentence: Sequence[Word]) -> bool:
    """Few nouns take a clause with no gap: in "tells the players that it sank", it goes with the verb."""
    is_clause = node.role == "after noun" and node.words.texts[0] == "that"
    return is_clause and "STATEMENT" not in sentence[node.words.span[0] - 1].tags


def _could_be_a_verb(phrase: NounPhrase) -> bool:
    if type(phrase) is not Determined or phrase.determiner.kind != "bare" or phrase.nominal.modifiers:
        return False
    head = phrase.nominal.head
    stems = morphology.verb_stems(head.text).get("third", ()) if type(head) is Leaf and not head.capital else ()
    return any(wordnet.uses(stem, "verb") for stem in stems)


def _ends_in_a_participle(listed: Coordination, sentence: Sequence[Word]) -> bool:
    """Whether a last clause in the past is really a noun phrase: "covers spouses and children insured abroad"."""
    match listed.parts[0], listed.parts[-1]:
        case Clause(_, first), Clause(Determined(), Modal("past", _, Verb(word, voice="active") as verb)):
            is_past = any(modal.mode == "past" for modal in find(first, Modal))
            return not (is_past or verb.objects) and "Ven" in sentence[word.position].tags
    return False


def _misplaced_asides(node: Apposed, sentence: Sequence[Word]) -> Iterator[float]:
    def texts(start: int, end: int) -> list[str]:
        return [word.token.text for word in sentence[max(start, 0) : end]]

    match node:
        case Apposed(Proper(name), Being(Proper(other))) if texts(name.span[0] - 1, name.span[0]) in _INSIDE_NAMES:
            # "Museum of Modern Art (MoMA)", "the son of Bo Smith, Al Smith,"
            between, initials = texts(name.span[1], other.span[0]), other.leaves[-1].spelling
            capitals, earlier = sum(map(str.isupper, initials)), sentence[max(name.span[0] - 2, 0)].token.spelling
            is_longer = capitals > len(name.leaves) or (capitals > 1 and other.texts[0][0] != name.texts[0][0])
            is_of_more = is_longer and earlier[0].lower() in str(other) and earlier.istitle()
            yield 3 * ((between == ["("] and is_of_more) or between == [","])
        case Apposed(Determined(_, nominal)) if texts(nominal.span[1], nominal.span[1] + 2) == [",", "who"]:
            yield any(wordnet.listed(stem, "thing") for stem in _stems(nominal))


def _has_a_person_for_a_thing(node: Exemplified) -> bool:
    """ "Every guest had dessert, including Luis"."""
    is_a_person = type(node.examples) is Proper and entries.gender(node.examples.words.texts[0]) is not None
    return is_a_person and any(wordnet.listed(stem, "thing") for stem in _stems(_first_nominal(node.phrase)))


def _is_ruled(predicate: Any) -> bool:
    return any(modal.force == "rule" for modal in find(predicate, Modal)[:1])


def _lacks_an_article(phrase: Determined) -> bool:
    is_bare = phrase.determiner.kind == "bare" and not phrase.nominal.plural
    return is_bare and type(head := phrase.nominal.head) is Leaf and not head.capital and _is_of_persons([head.text])


def _broken_parallel(listed: Coordination, sentence: Sequence[Word]) -> float:
    """Penalises a list that starts too late to be parallel, as in "the form for firms or the form for partners"."""
    if not all(type(part) is Determined for part in listed.parts):
        return 0
    first, last = listed.parts[0].nominal.span[0], listed.parts[-1].nominal.span[0]
    if listed.parts[-1].nominal.after == () and listed.parts[-1].nominal.owner is None:
        return 0
    texts = [word.token.text for word in sentence]
    earlier = range(max(0, first - _FARTHEST_PARALLEL), first - 1)
    return 1.5 * (texts[first] != texts[last] and any(texts[at : at + 2] == texts[last : last + 2] for at in earlier))


def _has_a_stray_comma(listed: Coordination, sentence: Sequence[Word]) -> bool:
    """A comma before "and" seldom stands between just two noun phrases."""
    if (
        len(listed.parts) != 2
        or type(last := listed.parts[1]) is not Determined
        or type(listed.parts[0]) is not Determined
    ):
        return False
    return "," in [word.token.text for word in sentence[listed.parts[0].nominal.span[1] : last.nominal.span[0]]][:1]


def _hides_a_condition(words: Words) -> bool:
    """A condition at the end of a long phrase is more likely that of the whole sentence."""
    texts = words.texts
    return any(
        text in _CONDITIONS
        and texts[at - 1] not in ("even", "as", "(")
        and not words.leaves[at - 1].tag.startswith("Checks")
        for at, text in enumerate(texts[2:], 2)
    )


def _splits_a_possessive(node: Being, sentence: Sequence[Word]) -> bool:
    """Whether the "'s" of "Jobseeker's Allowance" is misread as "is"."""
    around = sentence[max(node.span[0] - 2, 0) : node.span[0] + 1]
    return len(around) == 3 and around[1].token.text == "'s" and around[0].capital and around[2].capital


def _splits_a_name(subject: NounPhrase, sentence: Sequence[Word]) -> bool:
    end = max((leaf.position for leaf in find(subject or (), Leaf)), default=0) + 1
    return end < len(sentence) and sentence[end - 1].capital and sentence[end].capital
