"""What a case lacks: the facts that would settle an open question, one way or the other."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from reasoner.answers.ask import Answer
from reasoner.answers.display import Section
from reasoner.english.notation.writer import writer_for
from reasoner.english.reader import Question
from reasoner.logic.analysis.abduction import abduce
from reasoner.logic.analysis.consistency import Accepted
from reasoner.logic.analysis.questions import Verdict, setting_of
from reasoner.logic.formulas import Formula, Name, Of, negate
from reasoner.logic.structure import map_terms, symbols
from reasoner.session import Session

_MOST_SETS = 8  # for each verdict


@dataclass(frozen=True)
class Missing:
    """With these facts as further premises, the question would get this verdict."""

    facts: tuple[str, ...]
    verdict: Verdict

    def __str__(self) -> str:
        return f"{self.verdict} if: {' '.join(self.facts)}"

    def to_json(self) -> dict[str, Any]:
        return {"facts": self.facts, "verdict": self.verdict.value}


def missing(asked: Question, accepted: Accepted, timeout: float) -> tuple[Missing, ...]:
    """For an open question. The smallest sets come first."""
    session, goal = Session(timeout), asked.premise.formula
    claims = setting_of(asked.premise, accepted, session, pruned=False).claims
    names = [symbol for symbol in symbols(goal) if isinstance(symbol, Name)]
    describer = writer_for(asked.reading, asked.vocabulary).describer
    return tuple(
        Missing(tuple(describer.sentence(_with_topic(fact, names)) for fact in facts), verdict)
        for verdict, side in ((Verdict.ENTAILED, goal), (Verdict.CONTRADICTED, negate(goal)))
        for facts in abduce(side, accepted.premises, claims, session)[:_MOST_SETS]
    )


def _with_topic(fact: Formula, names: Sequence[Name]) -> Formula:
    used = [symbol for symbol in symbols(fact) if isinstance(symbol, Name)]
    topic = next((name for name in (*names, *used) if name in used), None)
    return fact if topic is None or isinstance(fact, Of) else Of(topic, map_terms(fact, {topic: 0}))


@dataclass(frozen=True)
class NeedsAnswer(Answer):
    """To "What does Marta need to qualify?" The verdict is that on her qualifying."""

    missing: tuple[Missing, ...] = field(default=(), kw_only=True)

    @staticmethod
    def of(answer: Answer, found: tuple[Missing, ...]) -> "NeedsAnswer":
        return NeedsAnswer(**{part.name: getattr(answer, part.name) for part in fields(answer)}, missing=found)

    def finding(self) -> Section:
        found = super().finding()
        if self.verdict is Verdict.OPEN:
            advice = "any one of these would settle it:" if self.missing else "no rule says what would settle it"
            return found._replace(line=f"open; {advice}", items=[*map(str, self.missing)])
        outcome = "nothing more is needed" if self.verdict is Verdict.ENTAILED else "the premises rule it out"
        return found._replace(line=f"{self.verdict}: {outcome}{', assuming:' * bool(self.assumptions)}")

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"missing": [part.to_json() for part in self.missing]}
