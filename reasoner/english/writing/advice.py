"""Turns a refusal into a place, a reason and advice."""

from collections.abc import Iterator, Sequence

from reasoner.english.lexicon import inflection, morphology, wordnet
from reasoner.english.lexicon.lists import word_list
from reasoner.english.lexicon.tokens import Token, tokens
from reasoner.english.syntax.clues import Clues
from reasoner.english.syntax.nodes import Refusal
from reasoner.english.syntax.parser import MOST_CHARACTERS, Parsed
from reasoner.english.syntax.tags import entry
from reasoner.errors import Misreading

_EXAMPLES = 'Write a subject and what is true of it, as in "Every violinist is a musician." or "John reads music."'
_AUXILIARIES = word_list("function-words", "auxiliaries") | {"'s"}
_CONDITIONS = frozenset({"if", "unless", "when", "whenever"})
_LONGEST_REPAIRED = 25


def misreading(line: tuple[str, int | None, str | None, str], error: Exception, clues: Clues, goal: str) -> Misreading:
    text, number, source, _ = line
    found = clues.hyphenated(tokens(text[:MOST_CHARACTERS]))
    if not isinstance(error, Refusal):
        return Misreading(text, number, 0, "the sentence is nested too deeply", "Split it into simpler ones.", source)
    position, reason, advice = error.position, error.reason, error.advice
    if not reason:
        position, reason, advice = _diagnosis(found, position)
    if not error.final and len(found) <= _LONGEST_REPAIRED:
        readable = (attempt for attempt in _repairs(text, found, position) if _is_readable(attempt, clues, goal))
        advice = next((f'This would be read: "{attempt}"' for attempt in readable), advice)
    offset = found[position].offset if -len(found) <= position < len(found) else len(text.rstrip())
    return Misreading(text, number, offset, reason, advice, source)


def _diagnosis(found: Sequence[Token], reached: int) -> tuple[int, str, str]:
    """Why a sentence has no tree."""
    texts = [token.text for token in found]
    if not texts:
        return 0, "there is no sentence here", _EXAMPLES
    if doubled := [at for at in range(1, len(texts)) if texts[at] == texts[at - 1]]:
        return doubled[0], f'"{found[doubled[0]].spelling}" is there twice', "Leave one out."
    if texts.count("(") != texts.count(")"):
        bracket = "(" if texts.count("(") > texts.count(")") else ")"
        return texts.index(bracket), "this bracket has no partner", "Close it, or leave it out."
    if not any(text in _AUXILIARIES or not {"Vsg", "Vpl", "Vpast"}.isdisjoint(entry(text).open) for text in texts):
        return 0, "there is no verb here", _EXAMPLES
    if texts[-1] == ":":
        return len(texts) - 1, "the list that this leads to is missing", "Put the items in the same sentence."
    if reached < len(texts):
        return reached, f'cannot read "{found[reached].spelling}" here', _EXAMPLES
    if texts[0] in _CONDITIONS:
        return len(texts), f'this "{texts[0]}" has no result', 'Go on with ", then ...".'
    return len(texts), "the sentence ends too soon", _EXAMPLES


def _repairs(text: str, found: Sequence[Token], position: int) -> Iterator[str]:
    """Only what cannot change the meaning: the agreement of the word at fault, or a word that is typed twice."""
    if not 0 <= position < len(found):
        return
    token = found[position]
    before, after = text[: token.offset], text[token.offset + len(token.spelling) :]
    if position and found[position - 1].text == token.text and token.text.isalpha():
        yield before.rstrip() + after
    elif wordnet.uses(token.text, "verb") is not None and position == len(found) - 1:
        yield before + inflection.third_person(token.spelling) + after
    elif position == len(found) - 1:
        yield from (
            before + stem + after
            for stem in morphology.verb_stems(token.text).get("third", [])[:1]
            if wordnet.uses(stem, "verb")
        )


def _is_readable(text: str, clues: Clues, goal: str) -> bool:
    try:
        return Parsed(text, goal, clues, strictly=True).best is not None
    except (Refusal, RecursionError):
        return False
