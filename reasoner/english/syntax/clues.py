"""What the rest of a text shows about a word, before any sentence is parsed."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise, takewhile

from reasoner.english.lexicon import morphology, wordnet
from reasoner.english.lexicon.lists import word_list
from reasoner.english.lexicon.tokens import CLOSED, PREPOSITIONS, Token, defined_terms, fold
from reasoner.english.syntax.places import is_inclusion

_AFTER_NAME = frozenset({"is", "has", "does", "was"})
_AFTER_SUBJECT = frozenset({"either", "neither", "never", "always", "also"})
_BEFORE_PLURAL = frozenset({"all", "some", "no", "most", "many", "few", "are"})
_AFTER_PLURAL = frozenset({"are", "have", "do", "were"})
_BEFORE_NOUN = _BEFORE_PLURAL | {"a", "an", "every", "each", "any"}
_BEFORE_VERB = frozenset({"he", "she", "they", "who", "can", "will", "must"})
_ORDINALS = word_list("function-words", "ordinals")
_IN_TITLES = frozenset({"of", "as", "the"})
_LONGEST_HYPHENATED = 4
_MOST_SEARCHED = 2000  # sentences
_LONGEST_SUBJECT = 10
_NO_WORDS = frozenset[str]()


class Clues:
    """ "Interns cannot swim" and "Idris cannot swim" look alike: only other sentences tell them apart."""

    def __init__(self, sentences: Sequence[Sequence[str]]) -> None:
        self._terms = {
            term for spelled in sentences if '"' in spelled or "“" in spelled for term in defined_terms(spelled)
        }
        self._terms |= _capitalised_classes(sentences)
        self._all = [self._uncapitalised(spelled) for spelled in sentences] if self._terms else sentences

    def _uncapitalised(self, spelled: Sequence[str]) -> list[str]:
        """Lowers the case of defined terms, which a contract capitalises although they are not names."""
        found, texts = list(spelled), [*map(fold, spelled)]
        for *first, last in self._terms:
            forms = {last, *morphology.singulars(last)}
            for at, text in enumerate(texts):
                start = at - len(first)
                if not forms.isdisjoint([text, *morphology.singulars(text)]) and texts[start:at] == first:
                    is_in_a_name = spelled[at + 1 :] and spelled[at + 1].istitle()
                    lowered = [word.lower() if word.istitle() and not is_in_a_name else word for word in spelled]
                    found[max(start, 1) : at + 1] = lowered[max(start, 1) : at + 1]
        return found

    def with_terms(self, tokens: list[Token]) -> list[Token]:
        if not self._terms:
            return tokens
        spelled = self._uncapitalised([token.spelling for token in tokens])
        return [token._replace(spelling=spelling) for token, spelling in zip(tokens, spelled, strict=True)]

    @cached_property
    def _sentences(self) -> list[Sequence[str]]:
        """Without the plain inclusions, which show nothing and can be very many."""
        return [spelled for spelled in self._all if not is_inclusion(spelled)]

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(map(fold, set().union(*self._all)))

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        return {pair for spelled in self._sentences for pair in pairwise(spelled)}

    @cached_property
    def names(self) -> frozenset[str]:
        """Words that are a subject in the singular, or have a capital and no article."""
        subjects = {
            fold(spelled[0])
            for spelled in self._sentences
            if len(spelled) > 1 and (fold(spelled[1]) in _AFTER_NAME or self._begins_with_name(spelled))
        }
        capitals = [pair for pair in self._pairs if pair[1][0].isupper() and pair[0].islower()]
        named = {fold(word) for before, word in capitals if before not in _BEFORE_NOUN and len(word) > 1}
        return frozenset((subjects | named) - CLOSED | subjects & {"will", "may", "a"})

    @staticmethod
    def _begins_with_name(spelled: Sequence[str]) -> bool:
        """Whether a verb in -s comes after an unknown word in -s ("Idris sings"), or after a word and an adverb."""
        first, second = map(fold, spelled[:2])
        if second in _AFTER_SUBJECT and spelled[2:]:
            return spelled[0].istitle() and _is_third_person(first, fold(spelled[2]))
        if not (first.endswith("s") and second.endswith("s")) or _has_known_singular(first):
            return False
        return any(wordnet.uses(stem, "verb") for stem in morphology.verb_stems(second).get("third", ()))

    @cached_property
    def counted(self) -> frozenset[str]:
        """Plurals that follow a quantifier or "are", as "the Olympics" never does."""
        return frozenset(
            fold(word) for before, word in self._pairs if word[-1] in "sS" and before.lower() in _BEFORE_PLURAL
        )

    @cached_property
    def plurals(self) -> frozenset[str]:
        firsts = {fold(spelled[0]) for spelled in self._sentences if spelled}
        marked = self.counted | {
            fold(word) for word, after in self._pairs if word[-1] in "sS" and after.lower() in _AFTER_PLURAL
        }
        small = {word for _, word in self._pairs if word.islower() and morphology.singulars(word)}
        with_singular = {
            word
            for word in firsts - self.names
            if word in small or _has_known_singular(word) or not self.words.isdisjoint(morphology.singulars(word))
        }
        return frozenset(marked | with_singular)

    def is_verb(self, word: str, following: str = "") -> bool:
        """Whether the two words begin a verb phrase somewhere: after a pronoun, a modal or a name."""
        return (word.removesuffix("s").removesuffix("e"), following) in self._verbs

    @cached_property
    def _verbs(self) -> set[tuple[str, str]]:
        found = set()
        for spelled in self._sentences:
            texts = [*(word.lower() for word in spelled), ""]
            for at in range(1, len(spelled)):
                after_name = (
                    at == 1 + (texts[0] == "if") and spelled[at - 1][0].isupper() and texts[at - 1] not in CLOSED
                )
                if (
                    (after_name and (texts[at - 1] in self.names or _is_third_person(texts[at - 1], texts[at])))
                    or texts[at - 1] in _BEFORE_VERB
                    or (at > 1 and texts[at - 2] in ("do", "does") and texts[at - 1] == "not")
                ):
                    found.add((texts[at].removesuffix("s").removesuffix("e"), texts[at + 1].rstrip(".")))
        return found

    def is_modifier(self, word: str, following: str = "") -> bool:
        """Whether the two words are a noun phrase, by WordNet or by an article elsewhere: "living things"."""
        nouns = morphology.singulars(following)[:1]
        pairs = self._folded_pairs if nouns else ()
        has_article = ("a", word) in pairs or ("an", word) in pairs or ("all", word) in pairs
        return any(
            wordnet.listed(f"{word} {noun}", "compound") or (has_article and (word, noun) in pairs) for noun in nouns
        )

    def narrows(self, noun: str, preposition: str, following: Sequence[str]) -> bool:
        """Whether the text has this phrase in a subject, where it can only go with the noun."""
        return not self._in_subjects.get((noun, preposition), _NO_WORDS).isdisjoint(following)

    @cached_property
    def _in_subjects(self) -> dict[tuple[str, str], frozenset[str]]:
        found: dict[tuple[str, str], frozenset[str]] = {}
        for texts in ([*map(fold, spelled[:_LONGEST_SUBJECT])] for spelled in self._sentences):
            end = next((at for at, word in enumerate(texts) if word in _AFTER_NAME | _AFTER_PLURAL), 0)
            at = next((at for at, word in enumerate(texts[1:end], 1) if word in CLOSED), 0)
            if texts[at:] and texts[at] in PREPOSITIONS and at in (1, 2, 3):
                key = texts[at - 1], texts[at]
                found[key] = found.get(key, _NO_WORDS) | (frozenset(texts[at + 1 : end]) - CLOSED)
        return found

    def is_in_title(self, word: str, following: str = "") -> bool:
        """Whether both words are capitalised in the middle of some sentence: "directed After Hours"."""
        return following[:1].isupper() and (word, following) in self._inner_pairs

    @cached_property
    def _inner_pairs(self) -> set[tuple[str, str]]:
        return {(word, other) for spelled in self._sentences for word, other in pairwise(spelled[1:]) if word.istitle()}

    def titled(self, tokens: list[Token]) -> list[Token]:
        """With each title that the text shows to be one as a single token, as if it were in quotation marks."""
        found: list[Token] = []
        at = 0
        while at < len(tokens):
            fitting = (
                title
                for title in self._titles.get(tokens[at].text, ())
                if title == tuple(token.text for token in tokens[at : at + len(title)])
            )
            run = tokens[at : at + max(map(len, fitting), default=1)]
            text, spelling = (" ".join(parts) for parts in list(zip(*run, strict=True))[:2])
            found.append(Token(text, spelling, run[0].offset, quoted=True) if run[1:] else run[0])
            at += len(run)
        return found

    @cached_property
    def _titles(self) -> dict[str, set[tuple[str, ...]]]:
        """Titles that could be misread as phrases or commands: "Lords of Dust is", "Mind Your Step was"."""
        found: dict[str, set[tuple[str, ...]]] = {}
        for spelled in self._sentences:
            end = next((at for at, word in enumerate(spelled) if not word.istitle() and word not in _IN_TITLES), 0)
            if end < 3 or spelled[end] not in _AFTER_NAME or not spelled[end - 1].istitle():
                continue
            title = tuple(map(fold, spelled[:end]))
            is_marked = any(word.istitle() and fold(word) in CLOSED for word in spelled[1:end])
            is_no_noun = (wordnet.uses(title[0], "adj") or 0) > (wordnet.uses(title[0], "noun") or 0)
            could_mislead = title[0] not in CLOSED and not CLOSED.isdisjoint(title)
            if could_mislead and (is_marked or is_no_noun or _has_known_singular(title[0])):
                found.setdefault(title[0], set()).add(title)
        return found

    def has_spaced(self, word: str) -> bool:
        """Whether the text also writes this hyphenated word with spaces."""
        return all(pair in self._folded_pairs for pair in pairwise(word.split("-")))

    @cached_property
    def _folded_pairs(self) -> set[tuple[str, str]]:
        return {(before.lower(), after.lower()) for before, after in self._pairs}

    def hyphenated(self, tokens: list[Token]) -> list[Token]:
        """With hyphens as the text has them, so that "left handed" meets "left-handed"."""
        found: list[Token] = []
        at = 0
        while at < len(tokens):
            run = next((run for run in self._runs(tokens, at) if self._is_one_word(run)), tokens[at : at + 1])
            token = tokens[at]
            if len(run) > 1:
                text, spelling = ("-".join(parts) for parts in list(zip(*run, strict=True))[:2])
                found.append(Token(text, spelling, token.offset))
            elif "-" in token.text[1:] and (
                _is_rank(token.text) or (not self._is_one_word(run) and self.has_spaced(token.text))
            ):
                found += [Token(fold(part), part, token.offset) for part in token.spelling.split("-") if part]
            else:
                found.append(token)
            at += len(run)
        return found

    @staticmethod
    def _runs(tokens: list[Token], at: int) -> list[list[Token]]:
        return [tokens[at:end] for end in range(min(len(tokens), at + _LONGEST_HYPHENATED), at + 1, -1)]

    def _is_one_word(self, run: list[Token]) -> bool:
        word = "-".join([token.text for token in run])
        if _is_rank(word):
            return False
        if word in self.words:
            return len(run) == 1 or not (run[0].text in CLOSED or (len(run) == 2 and run[1].text in CLOSED))
        is_participial = word.endswith("ed") and run[0].text not in CLOSED and len(run) <= 2
        return is_participial and wordnet.uses(word, "adj") is not None


def _capitalised_classes(sentences: Sequence[Sequence[str]]) -> set[tuple[str, ...]]:
    """Compounds that have capitals, but also an article and a plural: "a Site Manager" and "Site Managers"."""
    singular, plural = set(), set()
    for spelled in sentences if len(sentences) < _MOST_SEARCHED else ():
        for at, word in enumerate(spelled):
            if word[0].isupper() and not (at and spelled[at - 1][0].isupper() and spelled[at - 1] not in ("A", "An")):
                run = tuple(map(fold, takewhile(str.istitle, spelled[at:])))
                singular |= {run} if run[1:] and at and spelled[at - 1].lower() in ("a", "an") else set()
                plural |= {(*run[:-1], stem) for stem in morphology.singulars(run[-1])} if run[1:] else set()
    return singular & plural


def _is_rank(word: str) -> bool:
    """ "Second-newest" and "third-to-last" are read word by word."""
    first, _, rest = word.partition("-")
    return (first in _ORDINALS or first == "next") and rest.endswith(("est", "most", "least", "last", "worst"))


def _is_third_person(before: str, word: str) -> bool:
    stems = morphology.verb_stems(word).get("third", ())
    return not before.endswith("s") and any(wordnet.uses(stem, "verb") for stem in stems)


def _has_known_singular(word: str) -> bool:
    stems = [] if wordnet.listed(word, "proper") else morphology.singulars(word)
    return any(wordnet.uses(stem, "noun") is not None or _is_a_compound(stem) for stem in stems)


def _is_a_compound(noun: str) -> bool:
    """Whether it is two known nouns written as one, the second an agent noun: "keyholder"."""
    cuts = ((noun[:at], noun[at:]) for at in range(3, len(noun) - 4))
    return any(
        head.endswith("er") and all(wordnet.uses(part, "noun") is not None for part in (first, head))
        for first, head in cuts
    )
