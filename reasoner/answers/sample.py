"""Sampled worlds as NumPy arrays, under the names that the theory gives its classes and individuals."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reasoner.answers.evidence import with_evidence
from reasoner.boxes.worlds import place
from reasoner.english.writing.writer import Writer
from reasoner.errors import BadInput
from reasoner.logic.analysis.consistency import Accepted
from reasoner.logic.formulas import TRUE, Atom, Exceeds
from reasoner.logic.solve.claims import spelled_out
from reasoner.logic.structure import leaves
from reasoner.session import Session
from reasoner.settings import Settings

MOST_PREMISES = 2000
MOST_NUMBERS = 1 << 27


@dataclass(frozen=True)
class Worlds:
    """`boxes[word]` is by world, low or high bound, and axis; `points[name]` by world and axis."""

    boxes: Mapping[str, NDArray[np.float64]]
    points: Mapping[str, NDArray[np.float64]]
    notes: tuple[str, ...]

    def __len__(self) -> int:
        return len(next(iter([*self.boxes.values(), *self.points.values()]), ()))

    def __repr__(self) -> str:
        return f"<{len(self)} worlds of {len(self.boxes)} boxes and {len(self.points)} points>"


def sample(size: int, accepted: Accepted, writer: Writer, settings: Settings, session: Session) -> Worlds:
    if len(accepted.premises) > MOST_PREMISES:
        raise BadInput(f"whole worlds can be sampled for at most {MOST_PREMISES:,} premises")
    most = MOST_NUMBERS // (2 * settings.dimensions * (writer.reading.vocabulary.size() + 1))
    if isinstance(size, bool) or not isinstance(size, int | np.integer) or not 0 < size <= most:
        raise BadInput(f"the number of worlds must be a whole number from 1 to {most:,} here, not {size!r}")
    hedges = [formula for premise in accepted.hedged for formula in premise.evidence]
    claims = spelled_out(accepted.knowledge.focus(hedges, whole_graph=True))
    claims, notes = with_evidence(claims, accepted, [TRUE], session)
    found = place([claim.formula for claim in claims], int(size), settings, session)
    writer.learn(accepted.premises)
    boxes: dict[str, NDArray[np.float64]] = {}
    for region, pieces in found.boxes.items():
        is_hedge = isinstance(region, Atom) and region.predicate.kind == "hidden"
        is_half_a_measure = isinstance(next(leaves(region)), Exceeds) and not writer.verb_phrase(region)
        if not is_hedge and not is_half_a_measure:
            for piece in range(pieces.shape[1]):
                label = word = writer.label(region)
                number = 1
                while label in boxes:
                    number += 1
                    label = f"{word} ({number})"
                boxes[label] = pieces[:, piece]
    return Worlds(boxes, {writer.name(name): at for name, at in found.points.items()}, (*notes, *found.notes))
