"""Who has a property: the proved, the refuted and the open."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from reasoner.answers.display import MOST_DISPLAYED, Section, Shown, as_html
from reasoner.english.assumptions import for_question
from reasoner.english.listings import SOMEONE, Listing
from reasoner.logic.analysis import members
from reasoner.logic.analysis.consistency import Accepted
from reasoner.logic.analysis.questions import Verdict, setting_of
from reasoner.logic.formulas import TRUE, Formula, Name, Of, Some, negate
from reasoner.logic.premises import Assumption
from reasoner.logic.structure import leaves
from reasoner.session import Session
from reasoner.settings import Settings


@dataclass(frozen=True)
class WhoAnswer(Shown):
    """Names as they are written, in the order of the text and then of the tables."""

    question: str
    yes: list[str]
    no: list[str]
    open: list[str]
    notes: tuple[str, ...] = ()

    @property
    def groups(self) -> dict[str, list[str]]:
        return {"yes": self.yes, "no": self.no, "open": self.open}

    def sections(self) -> list[Section]:
        tones = zip(self.groups.items(), ("good", "bad", "open"), strict=True)
        lists = [Section(f"{label}: {len(names):,}", names, tone) for (label, names), tone in tones]
        return [Section(self.question), *lists, *(Section(f"note: {note}") for note in self.notes)]

    def _repr_html_(self) -> str:
        sections = self.sections()
        more = [["..."] * (len(section.items) > MOST_DISPLAYED) for section in sections]
        return as_html(
            [
                section._replace(items=[*section.items[:MOST_DISPLAYED], *dots])
                for section, dots in zip(sections, more, strict=True)
            ]
        )

    def to_json(self) -> dict[str, Any]:
        return dict(self.groups)


def _suits(assumption: Assumption, held: Formula) -> bool:
    """The made-up name is in no class, but a real one may be. Nor is what is asked to be assumed."""
    if assumption.source == "membership" and isinstance(fact := assumption.formula, Of):
        return fact.name != SOMEONE and fact.body not in leaves(held)
    return assumption.question is None


def answer(
    listing: Listing, names: Mapping[Name, str], accepted: Accepted, settings: Settings, session: Session
) -> WhoAnswer:
    asked, held = listing.asked, listing.held
    offered = (
        [found for found in for_question(asked) if _suits(found, held)] if settings.assumptions == "accept" else []
    )
    also = [Some(listing.among), *(assumption.formula for assumption in offered)]
    setting = setting_of(asked.premise, accepted, session, also)
    candidates, notes = list(names), [*asked.premise.assumptions, *setting.notes, *accepted.notes, *asked.caveats]
    if listing.among != TRUE:
        could_lack = members.possible(negate(listing.among), candidates, setting.claims, session)
        candidates = [name for name, could in zip(candidates, could_lack, strict=True) if not could]
    verdicts = members.verdicts(held, candidates, setting.claims, session)
    left_open = [name for name, verdict in verdicts.items() if verdict is Verdict.OPEN]
    if (
        offered
        and left_open
        and (assumed := members.assuming(held, left_open, offered, SOMEONE, setting.claims, session))
    ):
        verdicts |= assumed
        notes.append(f"{len(assumed):,} of the verdicts rest on assumptions; ask about one name to see them")
    yes, no, unsettled = ([names[name] for name, found in verdicts.items() if found is kind] for kind in Verdict)
    return WhoAnswer(listing.text, yes, no, unsettled, tuple(dict.fromkeys(notes)))
