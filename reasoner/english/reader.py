"""Reads the sentences of one text into premises, and questions about them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, NamedTuple

from reasoner.english import amounts, words  # noqa: F401  (amounts adds its rules to the grammar)
from reasoner.english.advice import advise
from reasoner.english.background import background
from reasoner.english.lexicon import Lexicon
from reasoner.english.lookalikes import unanalysed_overlaps
from reasoner.english.parser import GRAMMAR, Failure, Tree
from reasoner.english.scene import Nominal, Refusal, Scene, VerbPhrase
from reasoner.english.sentences import HowMany, taxonomy
from reasoner.english.vocabulary import Choices, Clues, Vocabulary
from reasoner.errors import Misreading, Unreadable
from reasoner.logic.formulas import Formula, Share
from reasoner.logic.premises import Premise, Presupposition

MOST_WORDS = 120  # in a sentence; parsing is cubic in it
MOST_CHARACTERS = 2000
_NOUN = r"[a-z0-9]{1,80}(?:-[a-z0-9]{1,80}){0,15}"
_TAXONOMY = re.compile(rf"every (?!one )({_NOUN}) is an? ({_NOUN})\.?", re.IGNORECASE | re.ASCII)


class Line(NamedTuple):
    """A sentence and where it stands."""

    text: str
    number: int | None
    source: str | None = None


class Question(NamedTuple):
    """`reading` is that of the premises, which a question can change. A "how many" holds a `Share`."""

    premise: Premise
    reading: "Reading"
    how_many: bool
    caveats: list[str]


class Part(NamedTuple):
    """A verb phrase or a noun phrase of a sentence. `tag` is what its first word was taken as."""

    meaning: Nominal | VerbPhrase
    words: list[str]
    tag: str


def _parse(spelled: list[str], goal: str, names: frozenset[str]) -> tuple[list[words.Word], Tree | Failure]:
    found = words.words(spelled, names)
    return found, GRAMMAR.parse(goal, tuple([word.kinds for word in found]))


def parses(text: str) -> bool:
    if _TAXONOMY.fullmatch(text):
        return True
    spelled = words.spellings(text) if len(text) <= MOST_CHARACTERS else []
    try:
        return 0 < len(spelled) <= MOST_WORDS and isinstance(_parse(spelled, "Premise", frozenset())[1], Tree)
    except RecursionError:
        return False


@dataclass(frozen=True)
class Reading:
    lines: tuple[Line, ...]
    stated: tuple[Premise, ...]
    background: tuple[Premise, ...]
    vocabulary: Vocabulary
    thresholds: Mapping[str, Fraction]

    def question(self, text: str) -> Question:
        vocabulary = self.vocabulary.scratch()
        premise, how_many = _read(Line(text, None), vocabulary, self.thresholds, asking=True)
        if (needed := vocabulary.choices_needed()) != vocabulary.choices:
            return read(self.lines, self.thresholds, vocabulary.lexicon, needed).question(text)
        if (vocabulary := self.vocabulary.grown_by(vocabulary)) is not self.vocabulary:
            known = {one.formula for one in self.background}
            more = [one for one in background(vocabulary, self.stated) if one.formula not in known]
            taken = tuple(Presupposition(one.formula, one.text, background=True) for one in more)
            premise = replace(premise, presuppositions=(*taken, *premise.presuppositions))
        return Question(premise, self, how_many, unanalysed_overlaps(vocabulary))

    def formula_of(self, text: str) -> Formula | None:
        """What a sentence means here; None if it cannot be read, or would change how the premises are."""
        vocabulary = self.vocabulary.scratch()
        try:
            premise, _ = _read(Line(text, None), vocabulary, self.thresholds, asking=True)
        except Unreadable:
            return None
        return premise.formula if vocabulary.choices_needed() == vocabulary.choices else None

    def parts(self, text: str) -> list[Part]:
        """Those of a premise or a question, inner ones first."""
        spelled = words.spellings(text)
        found, tree = _parse(spelled, "Question" if text.endswith("?") else "Premise", self.vocabulary.clues.names)
        scene = Scene(found, self.vocabulary.scratch(), self.thresholds, phrases=[])
        with suppress(Refusal):
            if isinstance(tree, Tree):
                scene.read(tree)
        shown = [spelling if word.capital else word.text for word, spelling in zip(found, spelled, strict=True)]
        return [Part(meaning, shown[at.start : at.end], at.first_tag) for meaning, at in scene.phrases or ()]


def read(
    lines: Sequence[Line], thresholds: Mapping[str, Fraction], lexicon: Lexicon, choices: Choices | None = None
) -> Reading:
    """Raises `Unreadable` with every sentence that cannot be read."""
    vocabulary = Vocabulary(lexicon, Clues(line.text for line in lines), choices or Choices())
    premises: list[Premise] = []
    misreadings: list[Misreading] = []
    for line in lines:
        try:
            premises.append(_read(line, vocabulary, thresholds)[0])
        except Unreadable as error:
            misreadings += error.misreadings
    if misreadings:
        raise Unreadable(misreadings)
    if choices is None and (needed := vocabulary.choices_needed()) != vocabulary.choices:
        return read(lines, thresholds, lexicon, needed)
    return Reading(tuple(lines), tuple(premises), tuple(background(vocabulary, premises)), vocabulary, thresholds)


def _read(
    line: Line, vocabulary: Vocabulary, thresholds: Mapping[str, Fraction], *, asking: bool = False
) -> tuple[Premise, bool]:
    if frame := _TAXONOMY.fullmatch(line.text):
        scene = Scene([], vocabulary, thresholds, asking)
        formula = taxonomy(scene, frame[1].lower(), frame[2].lower())
        vocabulary.last_named = ()
        return Premise(line.text, line.number, formula, tuple(scene.presuppositions), source=line.source), False
    goal, names = "Question" if asking else "Premise", vocabulary.clues.names
    spelled = words.spellings(line.text[:MOST_CHARACTERS])
    try:
        if len(spelled) > MOST_WORDS or len(line.text) > MOST_CHARACTERS:
            reason = f"a sentence may have at most {MOST_WORDS} words and {MOST_CHARACTERS} characters"
            raise Refusal(0, reason, "Split it into shorter ones.")
        if not asking and line.text.rstrip().endswith("?"):
            raise Refusal(len(spelled), "a question cannot be a premise", "State it, or pass it to ask.")
        found, tree = _parse(spelled, goal, names)
        if isinstance(tree, Failure):
            advice = advise(spelled, tree.reached, lambda other: isinstance(_parse(other, goal, names)[1], Tree))
            raise Refusal(tree.reached, *advice)
        return _interpret(line, tree, found, vocabulary, thresholds, asking)
    except RecursionError:
        refusal = Refusal(0, "the sentence is nested too deeply", "Split it into simpler ones.")
    except Refusal as error:
        refusal = error
    offset = [*words.offsets(line.text[:MOST_CHARACTERS]), len(line.text.rstrip())][refusal.position]
    raise Unreadable([Misreading(line.text, line.number, offset, refusal.reason, refusal.advice, line.source)])


def _interpret(
    line: Line,
    tree: Tree,
    found: list[words.Word],
    vocabulary: Vocabulary,
    thresholds: Mapping[str, Fraction],
    asking: bool,
) -> tuple[Premise, bool]:
    divided = vocabulary.last_divided

    def variant(name: Literal["rounded", "strict"]) -> Formula | None:
        if name not in scene.variants:
            return None
        after, vocabulary.last_divided = vocabulary.last_divided, divided
        formula: Formula = Scene(found, vocabulary, thresholds, asking, name).read(tree).build()
        vocabulary.last_divided = after
        return formula

    scene = Scene(found, vocabulary, thresholds, asking)
    meaning = scene.read(tree)
    how_many = isinstance(meaning, HowMany)
    premise = Premise(
        line.text,
        line.number,
        Share(meaning.subject, meaning.body, Fraction(0)) if how_many else meaning.build(),
        tuple(dict.fromkeys(scene.presuppositions)) if len(scene.presuppositions) > 1 else tuple(scene.presuppositions),
        tuple(dict.fromkeys(scene.assumptions)),
        None if asking else variant("rounded"),
        None if asking else variant("strict"),
        tuple(scene.evidence),
        source=line.source,
    )
    vocabulary.last_named = tuple(scene.named)
    return premise, how_many
