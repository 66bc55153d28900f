"""One question put to consistent premises: sets first, then boxes."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial
from math import ceil, prod
from typing import TYPE_CHECKING, Any

from reasoner.answers import who
from reasoner.answers.counting import bounds
from reasoner.answers.display import Section, Shown, figure
from reasoner.answers.evidence import query_of
from reasoner.answers.who import WhoAnswer
from reasoner.boxes.chance import Chance, Method, Query
from reasoner.boxes.discrete.propositions import propositional
from reasoner.boxes.model import nesting
from reasoner.boxes.probability import chances
from reasoner.english.assumptions import IN_THE_BOXES, RELIABILITIES, for_question
from reasoner.english.listings import Listing
from reasoner.english.reader import Question
from reasoner.errors import BadInput, OutOfTime, ReasonerError, Undecided
from reasoner.logic.analysis import questions
from reasoner.logic.analysis.conditions import Condition, conditional
from reasoner.logic.analysis.consistency import Accepted
from reasoner.logic.analysis.members import HeadCount
from reasoner.logic.analysis.questions import Setting, Verdict
from reasoner.logic.formulas import Name, Share, Some
from reasoner.logic.premises import Assumption, Premise
from reasoner.logic.solve.claims import base_of
from reasoner.logic.solve.decide import Claim
from reasoner.logic.structure import leaves
from reasoner.session import Session
from reasoner.settings import Settings

if TYPE_CHECKING:
    from reasoner.answers.explain import Explanation

TOO_MANY_FACTS = "there are too many facts for the box model"
_MOST_SHARES = 4  # among several questions, one may at first take a quarter of the time left
_LONGEST_SEARCH = 5  # seconds, for assumptions that are only shown
_LONGEST_REMARK = 1  # seconds, for a note on what would follow without exceptions
_NEVER, _ALWAYS = Fraction(0), Fraction(1)
_BOUNDS = {
    Verdict.ENTAILED: (_ALWAYS, _ALWAYS),
    Verdict.CONTRADICTED: (_NEVER, _NEVER),
    Verdict.OPEN: (_NEVER, _ALWAYS),
}
_TONES = {Verdict.ENTAILED: "good", Verdict.CONTRADICTED: "bad", Verdict.OPEN: "open"}


def with_prior(probability: float, error: float, is_exact: bool, prior: float | None) -> str:
    before = "" if prior is None else f" (prior {figure(prior) if 0 < prior < 1 else int(prior)})"
    return f"probability {figure(probability, error)}{', exact' * is_exact}{before}"


@dataclass(frozen=True)
class Response(Shown):
    question: str
    notes: tuple[str, ...] = field(kw_only=True)
    _explain: Callable[[Any], "Explanation"] = field(repr=False, compare=False, kw_only=True)

    @abstractmethod
    def finding(self) -> Section: ...

    def explain(self) -> "Explanation":
        """Why: a proof, or a counterexample and what moves the probability; and how the sentences were read."""
        return self._explain(self)

    def sections(self) -> list[Section]:
        return [Section(self.question), self.finding(), *(Section(f"note: {note}") for note in self.notes)]


@dataclass(frozen=True)
class Answer(Response):
    """`probability` is None only where `notes` says why. `error` is a standard error."""

    verdict: Verdict
    probability: float | None
    error: float
    method: Method
    _fraction: Fraction | None = field(repr=False)
    _find_prior: Callable[[], float | None] = field(repr=False, compare=False)
    conditional: Verdict | None = field(default=None, kw_only=True)  # the verdict if the assumptions hold
    assumptions: tuple[Assumption, ...] = field(default=(), kw_only=True)
    bounds: tuple[Fraction, Fraction] | None = field(default=None, kw_only=True)  # proved by chances that leave a gap

    @cached_property
    def prior(self) -> float | None:
        """The probability of the same question given the nesting alone."""
        return self._find_prior()

    @property
    def exact(self) -> Any:
        """The probability as a SymPy number, or None if it is not exact."""
        if self._fraction is None:
            return None
        from sympy import Rational

        return Rational(self._fraction.numerator, self._fraction.denominator)

    def finding(self) -> Section:
        line = str(self.verdict)
        if self.verdict is Verdict.OPEN and self.probability is not None:
            line += f": {with_prior(self.probability, self.error, self.method == 'exact', self.prior)}"
        if self.bounds and self.bounds != (_NEVER, _ALWAYS):
            line += f"; the chances prove {_range(*self.bounds)}"
        if self.conditional:
            line += f"; {self.conditional} if:" if self.verdict is Verdict.OPEN else ", assuming:"
        return Section(line, [*map(str, self.assumptions)], _TONES[self.verdict])

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict.value,
            "probability": self.probability,
            "error": self.error,
            "method": self.method,
            "conditional": self.conditional and self.conditional.value,
            "assumptions": [assumption.to_json() for assumption in self.assumptions],
            **({"bounds": [*map(str, self.bounds)]} if self.bounds else {}),
        }


@dataclass(frozen=True)
class ShareAnswer(Response):
    """`low` and `high` are proved. `mean`, the central 95% `interval` and the `histogram` are the box model's."""

    low: Fraction
    high: Fraction
    mean: float | None
    error: float
    interval: tuple[float, float] | None
    histogram: tuple[float, ...] = field(repr=False)  # the probability of each equal step from 0 to 1, if sampled
    fewest: int | None = field(default=None, kw_only=True)  # proved head counts, given a table or a closed class
    most: int | None = field(default=None, kw_only=True)

    @property
    def count(self) -> int | None:
        """The head count, if just one is possible."""
        return self.most if self.fewest == self.most else None

    def finding(self) -> Section:
        line = f"proved: {_range(self.low, self.high)}"
        if self.fewest is not None:
            line = f"proved: {_range(self.fewest, self.most)}; as a share, {_range(self.low, self.high)}"
        if self.low < self.high and self.mean is not None and self.interval is not None:
            low, high = self.interval
            line += f"; expected {figure(self.mean, self.error)}, 95% between {low:.3f} and {high:.3f}"
        return Section(line, tone="good" if self.low == self.high else "open")

    def to_json(self) -> dict[str, Any]:
        shares = {"low": str(self.low), "high": str(self.high)}
        heads = {} if self.fewest is None else {"count": self.count, "fewest": self.fewest, "most": self.most}
        return {**shares, **heads, "mean": self.mean, "error": self.error, "interval": self.interval}


def _range(low: Fraction | int, high: Fraction | int | None) -> str:
    return f"at least {low}" if high is None else f"exactly {low}" if low == high else f"from {low} to {high}"


def _has_chances(question: Premise, accepted: Accepted) -> bool:
    """The text wins over an assumption, and so does a chance that it states."""
    events = (chance.event for premise in accepted.hedged for chance in premise.chances)
    stated = {leaf for event in events for leaf in leaves(propositional(event))}
    return bool(stated) and stated.issuperset(leaves(propositional(question.formula)))


def judge(
    asked: Question,
    accepted: Accepted,
    claims: list[Claim],
    settings: Settings,
    session: Session,
    announce: Callable[[Verdict], None] = lambda _: None,
) -> tuple[Verdict, Condition | None, list[str]]:
    """The verdict under the setting `assumptions`, the conditional one if there is any, and notes."""
    verdict = questions.verdict(asked.premise.formula, claims, session)
    if verdict is not Verdict.OPEN or settings.assumptions != "accept":
        announce(verdict)
    is_final = verdict is not Verdict.OPEN or settings.assumptions == "ignore" or _has_chances(asked.premise, accepted)
    if is_final or not (offered := for_question(asked)):
        return verdict, None, []
    try:
        with session.hurried(
            max(2, ceil(min(session.remaining(), 1e6) / _LONGEST_SEARCH)) if settings.assumptions == "show" else 1
        ):
            found = conditional(asked.premise, offered, accepted, session)
    except OutOfTime:
        if settings.assumptions == "accept":
            raise
        return verdict, None, ["time ran out in the search for assumptions that would settle it"]
    return found.verdict if found and settings.assumptions == "accept" else verdict, found, []


def weighed(found: Chance, condition: Condition | None) -> Chance:
    """The conditional verdict is as likely as its assumptions; otherwise the boxes' figure stands."""
    sources = [assumption.source for assumption in condition.assumptions] if condition else []
    if condition is None or found.value is None or IN_THE_BOXES.issuperset(sources):
        return found
    weight = prod(Fraction(str(RELIABILITIES[source])) for source in sources)
    sure = weight * _BOUNDS[condition.verdict][0]
    exact = None if found.exact is None else sure + (1 - weight) * found.exact
    note = f"the assumptions are taken to hold with probability {float(weight):.2g}, and the boxes give the rest"
    value, error = float(sure) + float(1 - weight) * found.value, float(1 - weight) * found.error
    return replace(found, value=value, error=error, exact=exact, bounds=None, notes=(*found.notes, note))


@dataclass
class Inquiry:
    asked: Question
    accepted: Accepted
    settings: Settings
    session: Session
    names: Callable[[Question], Mapping[Name, str]] = lambda _: {}  # all that a head count has to look at
    announce: Callable[[Verdict], None] = lambda _: None

    def __post_init__(self) -> None:
        """Settle what the sets can. `query` is what is left for the boxes, if anything."""
        self.question, self.how_many = self.asked.premise, self.asked.how_many
        self._setting = questions.setting_of(self.question, self.accepted, self.session)
        asked, claims = self.question.formula, self._setting.claims
        if any(taken.supposed for taken in self._setting.refused):
            raise BadInput("the premises rule out the question's condition, so nothing has a probability given it")
        self._notes: list[str] = []
        self._condition: Condition | None = None
        self._heads: HeadCount | None = None
        self._caveats: Sequence[str] = ()
        if self.how_many and isinstance(asked, Share):
            is_empty = any(presupposition.formula == Some(asked.subject) for presupposition in self._setting.refused)
            if is_empty and not self.accepted.closing:
                raise BadInput("the premises make that class empty, so it has no shares")
            proper = [name for name in self.names(self.asked) if name.proper]
            self._low, self._high, self._heads, self._caveats = bounds(
                asked, proper, self.accepted, claims, self.session
            )
        else:
            self._verdict, self._condition, self._remarks = judge(
                self.asked, self.accepted, claims, self.settings, self.session, self.announce
            )
            self.announce(self._verdict)
            self._low, self._high = _BOUNDS[self._verdict]
        self._is_left_open = self._low < self._high
        is_for_boxes = self._is_left_open and not (self.how_many and base_of(claims))
        self.query = None
        if is_for_boxes:
            self.query, self._notes = query_of(self.asked, self._setting, self.accepted, self.settings, self.session)

    def conclude(self, found: Chance | None, explain: Callable[[Any], "Explanation"]) -> Answer | ShareAnswer:
        low, high, text = float(self._low), float(self._high), self.question.text
        if found is None and self._is_left_open:
            found = Chance(None, notes=(f"no probability: {TOO_MANY_FACTS}",))
        if found is None:
            found = Chance(low, method="proof", exact=self._low, interval=(low, low))
            notes = self._assumed(proved=True)
        else:
            is_prior = found.value is not None and not self._condition and self._is_untouched()
            self._notes += ["no premise bears on the question, so the figure is the prior"] * is_prior
            found = weighed(found, self._condition)
            remark = self._caveats if self.how_many else [*self._remarks, *self._without_exceptions()]
            notes = list(
                dict.fromkeys([*self._assumed(proved=False), *self._notes, *found.notes, *remark, *self.asked.caveats])
            )
        if not self.how_many:
            prior = partial(_prior, self.question, self._setting, self.settings)
            figures = found.value, found.error, found.method, found.exact
            conditional, assumed = self._condition or (None, ())
            return Answer(
                text,
                self._verdict,
                *figures,
                prior,
                notes=tuple(notes),
                _explain=explain,
                conditional=conditional,
                assumptions=assumed,
                bounds=found.bounds,
            )

        def within(value: float) -> float:
            return min(max(value, low), high)  # an exact share is sampled with a little room

        mean = None if found.value is None else within(found.value)
        interval = found.interval and (within(found.interval[0]), within(found.interval[1]))
        spread = mean, found.error, interval, found.histogram
        fewest, most = self._heads or (None, None)
        return ShareAnswer(
            text, self._low, self._high, *spread, notes=tuple(notes), _explain=explain, fewest=fewest, most=most
        )

    def _is_untouched(self) -> bool:
        claims, premises = self._setting.claims, self.accepted.premises
        is_background = all(premises[source].background for claim in claims for source in claim.sources)
        return is_background and not self.accepted.hedged and not base_of(claims)

    def _assumed(self, *, proved: bool) -> list[str]:
        """The readings behind the premises that bear on the question."""
        sources = {source for claim in self._setting.claims for source in claim.sources}
        premises = [self.question, *(self.accepted.premises[source] for source in sorted(sources))]
        notes = [assumption for premise in premises for assumption in premise.assumptions]
        is_listed = self.accepted.has_rows or self.accepted.closing  # then all of it bears on every question
        notes += [premise.text for premise in premises if premise.background and proved and not is_listed]
        return list(dict.fromkeys([*notes, *self._setting.notes, *self.accepted.notes]))

    def _without_exceptions(self) -> list[str]:
        try:
            with self.session.at_most(_LONGEST_REMARK):
                found = questions.verdict_without_exceptions(
                    self.question.formula, self._setting.claims, self.accepted, self.session
                )
        except Undecided:
            return []  # a remark is not worth losing the answer for
        if found is None:
            return []
        generics = " and ".join(f'"{premise.text}" ({premise.place})' for premise in found[1])
        return [f"it would be {found[0]} if {generics} had no exceptions"]


def respond(
    questions: Sequence[tuple[Question | Listing, Accepted]],
    names: Callable[[Question], Mapping[Name, str]],
    settings: Settings,
    caveats: Callable[[str], Sequence[str]],
    explain: Callable[[Question, Accepted, Settings, Any], "Explanation"],
    session: Session,
) -> list[Answer | ShareAnswer | WhoAnswer]:
    """A question that fails costs the others nothing but time: the error that is raised holds their answers."""
    outcomes: dict[int, Answer | ShareAnswer | WhoAnswer | ReasonerError] = {}

    def settle(positions: Sequence[int], spare: int) -> dict[int, Inquiry]:
        """`spare` is 1 if there is work to come after these."""
        inquiries = {}
        for done, at in enumerate(positions):
            try:
                with session.hurried(min(len(positions) - done + spare, _MOST_SHARES)):
                    asked, accepted = questions[at]
                    if isinstance(asked, Listing):
                        listed = who.answer(asked, names(asked.asked), accepted, settings, session)
                        outcomes[at] = replace(listed, notes=(*listed.notes, *caveats(asked.text)))
                    else:
                        announce = partial(session.watcher.decided, at, asked.premise.text)
                        inquiries[at] = Inquiry(asked, accepted, settings, session, names, announce)
            except (BadInput, Undecided) as error:
                outcomes[at] = error
        return inquiries

    def conclude(inquiries: dict[int, Inquiry]) -> None:
        found = iter(chances([inquiry.query for inquiry in inquiries.values() if inquiry.query], settings, session))
        for at, inquiry in inquiries.items():
            explaining = partial(explain, inquiry.asked, inquiry.accepted, settings)
            answer = inquiry.conclude(next(found) if inquiry.query else None, explaining)
            outcomes[at] = replace(answer, notes=(*answer.notes, *caveats(inquiry.asked.premise.text)))

    settled = settle(range(len(questions)), spare=len(questions) > 1)
    late = [at for at, error in outcomes.items() if isinstance(error, OutOfTime) and len(questions) > 1]
    with session.hurried(2 if late else 1):
        conclude(settled)
    conclude(settle(late, spare=0))
    listed = [outcomes[at] for at in range(len(questions))]
    for outcome in listed:
        if isinstance(outcome, ReasonerError):
            outcome.answers = listed if len(listed) > 1 else ()
            raise outcome
    return [outcome for outcome in listed if not isinstance(outcome, ReasonerError)]


def _prior(question: Premise, setting: Setting, settings: Settings) -> float | None:
    if base_of(setting.claims):
        return None
    session, hypothesis = Session(settings.timeout), question.formula
    nested = nesting([claim.formula for claim in setting.claims]) if settings.nested else []
    sentences = [
        *nested,
        *(
            presupposition.formula
            for presupposition in question.presuppositions
            if presupposition not in setting.refused
        ),
    ]
    try:
        verdict = questions.verdict(hypothesis, [Claim(sentence) for sentence in sentences], session)
    except Undecided:
        return None
    if verdict is not Verdict.OPEN:
        return float(_BOUNDS[verdict][0])
    return chances([Query(sentences, hypothesis)], settings, session)[0].value
