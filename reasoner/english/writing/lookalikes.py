"""Words that the reader kept apart, though the writer may have meant them to meet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, combinations

from reasoner.english.lexicon import morphology
from reasoner.english.lexicon.entries import Lexicon
from reasoner.english.lexicon.inflection import with_article
from reasoner.english.lexicon.licences import is_invented
from reasoner.english.lexicon.lists import word_list
from reasoner.english.lexicon.tokens import CLOSED
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing.wording import name_of
from reasoner.logic.formulas import Atom, Every, Name, Predicate
from reasoner.logic.premises import Premise
from reasoner.logic.structure import symbols

_SPELLINGS = (("our", "or"), ("ise", "ize"), ("isa", "iza"), ("tre", "ter"), ("ll", "l"), ("ence", "ense"), ("ae", "e"))
_NON_FACTIVE = word_list("verbs", "whose clause need not be so")
_SHORTEST_TYPO = 5


def flags(premises: Sequence[Premise]) -> dict[Premise, list[str]]:
    """For each premise, warnings about the words that it is the first to use."""
    first_use: dict[Predicate | Name, Premise] = {}
    for premise in premises:
        for formula in (*(premise.readings or [premise.formula]), *premise.evidence):
            for symbol in symbols(formula):
                if isinstance(symbol, Name) or (isinstance(symbol, Predicate) and symbol.kind != "hidden"):
                    first_use.setdefault(symbol, premise)
    stated = {premise.formula for premise in premises}
    found = defaultdict(list)
    for symbol, warning in (*_near_spellings(list(first_use)), *_tenses(list(first_use))):
        found[first_use[symbol]].append(warning)
    for symbol, premise in first_use.items():
        if isinstance(symbol, Predicate) and symbol == Predicate(symbol.word) and " " in symbol.word:
            head = Predicate(symbol.word.rpartition(" ")[2])
            if head in first_use and Every(Atom(symbol), Atom(head)) not in stated and not _modified(symbol.word):
                advice = f'if it is, add "Every {symbol.word} is {with_article(head.word)}."'
                found[premise].append(f'"{symbol.word}" is one word here, not a kind of "{head.word}"; {advice}')
    return found


def _modified(word: str) -> bool:
    return Lexicon({}).adjective_class(word.partition(" ")[0]) is not None


def _text(symbol: Predicate | Name) -> str:
    return symbol.text if isinstance(symbol, Name) else symbol.word


def _near_spellings(used: list[Predicate | Name]) -> Iterator[tuple[Predicate | Name, str]]:
    first_use = {_text(symbol): symbol for symbol in reversed(used)}
    for first, second in alike_in_spelling([_text(symbol) for symbol in used]):
        yield first_use[second], f'"{second}" and "{first}" are different words here'


def misspellings(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Pairs that are probably one word misspelt: never two invented words, nor any in a text of mostly those."""
    known = 2 * sum(any(map(_is_known, word.split())) for word in words) >= len(words)
    return (pair for pair in alike_in_spelling(words if known else ()) if any(map(_is_known, pair)) or " " in pair[0])


def alike_in_spelling(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    by_key: dict[str, dict[str, None]] = defaultdict(dict)
    for word in words:
        shortened = [word[:at] + word[at + 1 :] for at in range(len(word))] if len(word) >= _SHORTEST_TYPO else []
        for key in (word, _american(word), *shortened):
            by_key[key].setdefault(word)
    pairs = {pair: None for group in by_key.values() if len(group) < 10 for pair in combinations(group, 2)}
    for first, second in pairs:
        # Two real words are two words, unless they are one in two spellings.
        if _american(first) == _american(second) or not (_is_known(first) and _is_known(second)):
            yield first, second


def _american(word: str) -> str:
    for british, american in _SPELLINGS:
        word = word.replace(british, american) if len(word) >= _SHORTEST_TYPO else word
    return word


def _is_known(words: str) -> bool:
    return all(word in CLOSED or not is_invented(word) or not word.isalpha() for word in words.split())


def _tenses(used: list[Predicate | Name]) -> Iterator[tuple[Predicate | Name, str]]:
    present: dict[Predicate, Predicate] = {}
    for symbol in used:
        if isinstance(symbol, Predicate):
            other = present.setdefault(symbol._replace(mode=()), symbol)
            if other != symbol:
                yield (
                    symbol,
                    f'"{name_of(symbol)}" and "{name_of(other)}" are two predicates: tense or modal differs',
                )


def unanalysed_overlaps(vocabulary: Vocabulary) -> list[str]:
    """Phrases kept whole that share a word with another predicate, so that looking inside might change a verdict."""
    phrases = [predicate for predicate in vocabulary.predicates if predicate.kind == "phrase"]
    predicates = chain(
        vocabulary.predicates,
        map(Predicate, (*(standard.scale for standard in vocabulary.standards), *vocabulary.compared)),
    )
    users = defaultdict(list)
    for predicate in predicates if phrases else ():
        for stem in _stems(predicate.word):
            users[stem].append(predicate)
    found = []
    for phrase in phrases:
        stems = _stems(phrase.word)
        verb = _stems(phrase.word.partition(" ")[0])
        # What is hoped or explained need not be so, and so meets only what else is hoped or explained.
        stems = verb if not _NON_FACTIVE.isdisjoint(verb) else stems
        if others := [other for stem in stems for other in users[stem] if _differs(other, phrase)]:
            found.append(f'"{phrase.word}" is not analysed, and may bear on "{name_of(others[0])}"')
    return found


def _differs(first: Predicate, second: Predicate) -> bool:
    """Whether a predicate and a phrase (the second) differ in more than a final "s"."""
    own, other = ([word.removesuffix("s") for word in predicate.word.split()] for predicate in (first, second))
    is_its_noun = other[: len(own) + 2] == ["be", "the", *own]  # that such a page is a page is known
    return own != other and not is_its_noun


def _stems(words: str) -> list[str]:
    content = [word for word in words.split() if word not in CLOSED and word[0].isalpha()]
    verbs = (stem for word in content for stems in morphology.verb_stems(word).values() for stem in stems[:1])
    compared = filter(None, (morphology.positive_form(word, "er") for word in content))
    return list(
        dict.fromkeys(
            [*content, *verbs, *compared, *(stem for word in content for stem in morphology.singulars(word)[:1])]
        )
    )
