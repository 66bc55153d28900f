"""Takes each syntax tree through the passes: ellipsis, composition, anaphora and scope."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from reasoner.english.semantics import ellipsis
from reasoner.english.semantics.anaphora import Resolution
from reasoner.english.semantics.antecedents import Discourse, Entity
from reasoner.english.semantics.composition import Source, compose
from reasoner.english.semantics.drs import Box, Referent, free_referents
from reasoner.english.semantics.readings import Choice, Chooser, explore
from reasoner.english.semantics.scope import scoped
from reasoner.english.semantics.usage import Usage
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.syntax.nodes import Refusal
from reasoner.english.syntax.parser import Parse, Parsed
from reasoner.english.syntax.ranking import Derivation
from reasoner.logic.formulas import Name

_MOST_PARSES = 3  # that are kept as readings


class Interpretation(NamedTuple):
    """The live readings of a sentence, best first, each with the choices that lead to it."""

    tree: Any
    readings: tuple[tuple[tuple[Choice, ...], Box], ...]
    antecedents: tuple[Referent, ...]  # the indefinites of earlier sentences that it picks up
    is_anaphoric: bool
    presupposes: bool  # it has a description that picks nothing up


class _Composed(NamedTuple):
    parse: Parse
    box: Box
    left: ellipsis.Antecedents


class Unparsed(Refusal):
    """The sentence has no syntax tree at all."""

    def __init__(self, position: int) -> None:
        super().__init__(position, "", "")


class _Skipped:
    """The entities of a skipped sentence, which is interpreted only when they are asked for."""

    __slots__ = ("_interpreter", "number", "text")

    def __init__(self, interpreter: "Interpreter", number: int, text: str) -> None:
        self._interpreter, self.number, self.text = interpreter, number, text

    def __iter__(self) -> Iterator[Entity]:
        resolution = self._interpreter.alone(self.number, self.text)[1]
        return iter((*resolution.constants, *resolution.asserted))


class Interpreter:
    """Holds the discourse so far. A premise adds to it, and a question does not."""

    def __init__(self, usage: Usage, thresholds: Mapping[str, Fraction]) -> None:
        self.usage, self._thresholds = usage, thresholds
        self._discourse = Discourse()
        self._ellipsis = ellipsis.Antecedents()
        self._words: dict[Referent, str] = {}
        self._skipped: _Skipped | None = None  # the last sentence, if it was skipped

    def tell(self, parsed: Parsed, number: int, vocabulary: Vocabulary) -> Interpretation:
        self.catch_up()
        meaning, resolution, self._ellipsis = self._first_with_meaning(parsed, number, asking=False)
        for _, box in meaning.readings:
            vocabulary.note(box)
            vocabulary.note_identities(box)
        self._discourse.add(resolution.constants, resolution.asserted, resolution.described)
        self._discourse.last_quantified = resolution.last_quantified
        for term, traits, *_ in resolution.asserted:
            if type(term) is Referent and not traits.plural:
                self._words[term] = traits.noun or ("person" if traits.animate else "thing")
        return meaning

    def ask(self, parsed: Parsed, vocabulary: Vocabulary, change: Callable[[Any], Any] | None = None) -> Interpretation:
        """`change` rewords each tree first."""
        meaning = self._first_with_meaning(parsed, -2, asking=True, change=change)[0]
        for _, box in meaning.readings:
            vocabulary.note(box)
        return meaning

    def skip(self, number: int, text: str, last_clause: str | None = None) -> None:
        """A sentence whose formula is known already. It is interpreted only if a later one looks back to it."""
        self._skipped = _Skipped(self, number, last_clause or text)
        self._discourse.sentences.append(_Skipped(self, number, text) if last_clause else self._skipped)

    def catch_up(self) -> None:
        """Interprets the last sentence if it was skipped, since an ellipsis in the next one may need it."""
        if self._skipped is not None:
            _, resolution, self._ellipsis = self.alone(self._skipped.number, self._skipped.text)
            self._discourse.last_quantified, self._skipped = (
                resolution.last_quantified or self._discourse.last_quantified,
                None,
            )

    def alone(self, number: int, text: str) -> tuple[Interpretation, Resolution, ellipsis.Antecedents]:
        """Parses and interprets a sentence with no discourse before it."""
        return self.apart(Parsed(text, "Premise", self.usage.clues), number)

    def apart(self, parsed: Parsed, number: int) -> tuple[Interpretation, Resolution, ellipsis.Antecedents]:
        """Interprets a parsed sentence with no discourse before it."""
        return Interpreter(self.usage, self._thresholds)._first_with_meaning(parsed, number, asking=False)

    def witness(self, referent: Referent) -> Name:
        """A name for an indefinite, once another sentence picks it up."""
        traits = next(
            (entity.traits for entity in self._discourse.sentences[referent.sentence] if entity.term == referent), None
        )
        noun = self._words.get(referent) or (traits and traits.noun) or "thing"
        alike = [other for other, word in self._words.items() if word == noun]
        if referent not in alike:
            return Name(f"that {noun} (sentence {referent.sentence + 1}, word {referent.position + 1})", proper=False)
        return Name(f"that {noun}" if len(alike) == 1 else f"that {noun} ({alike.index(referent) + 1})", proper=False)

    def _first_with_meaning(
        self, parsed: Parsed, number: int, *, asking: bool, change: Callable[[Any], Any] | None = None
    ) -> tuple[Interpretation, Resolution, ellipsis.Antecedents]:
        first = parsed.refusal if not parsed.live else None
        for group in parsed.groups():
            composed = []
            for parse in group:
                try:
                    tree, left = ellipsis.fill(change(parse.tree) if change else parse.tree, self._ellipsis)
                    source = Source(self.usage, self._thresholds, number, parse.phrase.words, asking)
                    composed.append(_Composed(parse, compose(tree, source), left))
                except Refusal as refusal:
                    if refusal.final and not composed:
                        raise
                    first = first or refusal
            try:
                if composed:
                    return self._resolved(_distinct(composed)[:_MOST_PARSES], number, asking)
            except Refusal as refusal:
                if refusal.final:
                    raise
                first = first or refusal
        raise first or Unparsed(parsed.reached)

    def _resolved(
        self, composed: Sequence[_Composed], number: int, asking: bool
    ) -> tuple[Interpretation, Resolution, ellipsis.Antecedents]:
        def resolve(choose: Chooser) -> tuple[Box, Resolution]:
            chosen = composed[choose(_disputed_words(composed), len(composed)) if len(composed) > 1 else 0]
            resolution = Resolution(self._discourse, choose, asking=asking)
            return scoped(resolution.resolve(chosen.box), choose), resolution

        found = list(explore(resolve))
        is_anaphoric = any(resolution.is_anaphoric for _, (_, resolution) in found)
        free = sorted({referent for _, (box, _) in found for referent in free_referents(box)}) if is_anaphoric else []
        if any(referent.sentence == number for referent in free):
            position = max(0, next(referent.position for referent in free if referent.sentence == number))
            raise Refusal(position, "this phrase is out of reach of what refers to it", "Split the sentence.")
        readings = tuple((choices, box) for choices, (box, _) in found)
        best = found[0][1][1]
        presupposes = any(
            key not in self._discourse.described and entity.presupposed for key, entity in best.described.items()
        )
        presupposes |= any(
            entity.traits.words.startswith("the ") for entity in best.asserted if entity.members is not None
        )
        return (
            Interpretation(composed[0].parse.tree, readings, tuple(free), is_anaphoric, presupposes),
            best,
            composed[0].left,
        )


def _distinct(composed: list[_Composed]) -> list[_Composed]:
    return (
        composed if len(composed) == 1 else list({repr(item.box): item for item in reversed(composed)}.values())[::-1]
    )


def _disputed_words(composed: Sequence[_Composed]) -> Hashable:
    """The words that the parses disagree about, without inflection, so that a question gets its premise's switch."""
    phrases = [set(_phrases(item.parse.phrase.derivation)) for item in composed]
    disputed = set.union(*phrases) - set.intersection(*phrases)
    start, end = min((span[0] for span in disputed), default=0), max((span[1] for span in disputed), default=None)
    texts = composed[0].parse.phrase.words.texts[start:end]
    # "Is" and "has" lose their -s like any other word, so their plurals are mapped to what is left.
    return tuple({"are": "i", "have": "ha", "does": "do"}.get(text, text.removesuffix("s")) for text in texts)


def _phrases(derivation: Derivation) -> Iterator[tuple[int, int, str]]:
    if len(derivation.children) != 1:
        yield derivation.start, derivation.end, "" if derivation.children else str(derivation.rule)
    for child in derivation.children:
        yield from _phrases(child)
