"""Turns a failed parse into a place, a reason and a rewording."""

from collections.abc import Callable, Iterator

from reasoner.english import lexicon
from reasoner.english.words import CLOSED

_EXAMPLES = 'Write a subject and what is true of it, as in "Every violinist is a musician." or "John reads music."'
_SWAPS = {"is": "are", "are": "is", "has": "have", "have": "has", "does": "do", "do": "does", "was": "were"}
_LONGEST_REPAIRED = 25


def advise(spelled: list[str], reached: int, parses: Callable[[list[str]], bool]) -> tuple[str, str]:
    """A reason, and advice. A rewording is offered only after it has been seen to parse."""
    if not spelled:
        return "there is no sentence here", _EXAMPLES
    reason = f'cannot read "{spelled[reached]}" here' if reached < len(spelled) else "the sentence ends too soon"
    for attempt in _repairs(spelled, min(reached, len(spelled) - 1)) if len(spelled) <= _LONGEST_REPAIRED else ():
        if parses(attempt):
            text = " ".join(attempt).replace(" ,", ",").replace(" n't", "n't").replace(" '", "'")
            return reason, f'This would be read, if it is what you mean: "{text}."'
    return reason, _EXAMPLES


def _repairs(spelled: list[str], reached: int) -> Iterator[list[str]]:
    nearest = sorted(range(len(spelled)), key=lambda position: abs(position - reached))
    for position in nearest:
        word = spelled[position]
        inflected = [_SWAPS[word]] if word in _SWAPS else [word + "s"] if lexicon.uses(word, "verb") is not None else []
        for other in [*inflected, *lexicon.singulars(word)[:1]]:
            yield [*spelled[:position], other, *spelled[position + 1 :]]
    for position in nearest:
        for missing in (["is"], ["are"], ["a"]):
            yield [*spelled[:position], *missing, *spelled[position:]]
    for position in nearest[:3]:
        if spelled[position].casefold() not in CLOSED or spelled[position - 1] == spelled[position]:
            yield [*spelled[:position], *spelled[position + 1 :]]
    yield spelled[:reached]
