"""What follows from a theory that no one premise says: the strongest proved statements, and guesses at likely ones."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice, starmap
from operator import itemgetter

from reasoner.answers.consequences.classes import Classes
from reasoner.answers.consequences.subjects import Subject, Subjects
from reasoner.english.writing.writer import Writer
from reasoner.logic.analysis import lemmas
from reasoner.logic.analysis.questions import share_bounds
from reasoner.logic.analysis.support import impossible
from reasoner.logic.formulas import (
    TRUE,
    Every,
    Formula,
    Name,
    Of,
    Share,
    Some,
    both,
    negate,
    share,
)
from reasoner.logic.solve.claims import base_of
from reasoner.logic.solve.decide import Claim, rules_out
from reasoner.logic.structure import leaves
from reasoner.session import Session

FEW_GUESSES = 6  # among many rules with relations, where each takes a search of its own
_SLIVER = Fraction(1, 10**6)  # a bound on a share that is nearer than this to 0 or 1 says no more than "some"


class Search:
    def __init__(self, subjects: Subjects, writer: Writer, session: Session) -> None:
        self._subjects, self._writer, self._session = subjects, writer, session
        self._universals: set[Formula] = set()
        self._as_classes: dict[tuple[Formula, ...], Classes] = {}

    def proved(self) -> Iterator[str]:
        """Individuals, then every and no, then shares, then some; less whatever follows from one sentence before it."""
        for formula, granted in self._strongest_first():
            if not self._subjects.said.covers(formula, *granted) and (text := self._writer.write(formula)):
                self._subjects.said.add(formula, *granted)
                yield text

    def _strongest_first(self) -> Iterator[tuple[Formula, tuple[Formula, ...]]]:
        """Entailed statements, each with what it presupposes."""
        subjects = self._subjects
        for name in subjects.names:
            yield from ((statement, ()) for statement in self._of_individual(name, *subjects.around(name)))
        for find in (self._universal, self._shares, self._existential):
            for held in subjects.classes + (subjects.reference_classes if find == self._shares else []):
                for statement in find(held, *subjects.around(held)):
                    yield statement, () if statement == Every(TRUE, negate(held)) else (Some(held),)

    def guesses(self, count: int) -> list[tuple[str, str | None]]:
        """Sentences that may be likely, each with its denial if that is worth saying. Near properties come first."""
        ranked = [
            (rank if isinstance(subject, Name) else 2 * rank + 2, subject, held)
            for subject in [*self._subjects.names, *self._subjects.classes][:count]
            for rank, held in enumerate(self._subjects.around(subject).properties)
        ]
        pairs = [entry[1:] for entry in sorted(ranked, key=itemgetter(0))]
        if any(self._classes(self._subjects.around(subject).claims).is_large for subject in dict(pairs)):
            pairs, count = self._most_hopeful(pairs), min(count, FEW_GUESSES)
        return list(islice(filter(None, starmap(self._guess, pairs)), count))

    def _most_hopeful(self, pairs: Sequence[tuple[Subject, Formula]]) -> list[tuple[Subject, Formula]]:
        """Of the unsettled pairs, first those that a share speaks for or against."""
        has_share: dict[tuple[Subject, Formula], bool] = {}
        classes_of = {subject: self._classes(self._subjects.around(subject).claims) for subject in dict(pairs)}
        for subject, held in pairs:
            classes = classes_of[subject]
            known = classes.known_of(subject) if isinstance(subject, Name) else subject
            sides = held, negate(held)
            if not any(classes.includes(side, known) for side in sides):
                has_share[subject, held] = any(classes.has_share_above(known, side) for side in sides)
        return sorted(has_share, key=lambda pair: not has_share[pair])

    def _guess(self, subject: Subject, held: Formula) -> tuple[str, str | None] | None:
        self._session.check()
        if isinstance(subject, Name):
            text = None if self._subjects.said.covers(Of(subject, held)) else self._writer.write(Of(subject, held))
            return (text, self._writer.write(Of(subject, negate(held)))) if text else None
        most = Share(subject, held, Fraction(1, 2))
        text = None if self._subjects.said.covers(most, Some(subject)) else self._writer.write(most)
        return (text, None) if text else None

    def _entailed(self, candidates: Sequence[Formula], claims: list[Claim]) -> Iterator[Formula]:
        return map(negate, impossible([negate(statement) for statement in candidates], self._prover(claims)))

    def _prover(self, claims: list[Claim]) -> Callable[[Formula], bool]:
        """Whether the claims rule a case out. With relations, hundreds of full searches would take too long."""
        sentences = tuple(claim.formula for claim in claims)
        if base_of(claims) or self._classes(claims).is_complete:
            return lambda case: rules_out(claims, [case], self._session)
        return lemmas.short_proofs(self._session, sentences).rule_out

    def _classes(self, claims: list[Claim]) -> Classes:
        sentences = tuple(claim.formula for claim in claims)
        if sentences not in self._as_classes:
            self._as_classes[sentences] = Classes(sentences, self._session)
        return self._as_classes[sentences]

    def _entailed_of_classes(self, candidates: Sequence[Formula], claims: list[Claim]) -> Iterator[Formula]:
        plain_claims, plain = self._classes(claims).plain(candidates)
        return map(dict(zip(plain, candidates, strict=True)).__getitem__, self._entailed(plain, plain_claims))

    def _of_individual(self, name: Name, claims: list[Claim], properties: list[Formula]) -> Iterator[Formula]:
        # What is true of it is mostly false of everything else, so each side is tried on all the properties at once.
        for side in (properties, [negate(held) for held in properties]):
            yield from self._entailed([Of(name, held) for held in side], claims)

    def _universal(self, subject: Formula, claims: list[Claim], properties: list[Formula]) -> Iterator[Formula]:
        classes, prover = self._classes(claims), self._prover(claims)

        def is_empty(held: Formula) -> bool:
            return classes.is_empty(held) if classes.is_large else prover(Some(held))

        if is_empty(subject):
            yield Every(TRUE, negate(subject))
            return
        # One member that lacks, or has, many of the properties clears them all at once.
        for sides in ([*map(negate, properties)], properties):
            for held in impossible(sides, lambda held: is_empty(both(subject, held))):
                self._universals.add(Every(subject, negate(held)))
                yield Every(subject, negate(held))

    def _shares(self, subject: Formula, claims: list[Claim], properties: list[Formula]) -> Iterator[Formula]:
        wholes = [leaf.subject for claim in claims for leaf in leaves(claim.formula) if isinstance(leaf, Share)]
        if not wholes:
            return
        settled = {body for body in _both_ways(properties) if Every(subject, body) in self._universals}
        properties = [held for held in properties if settled.isdisjoint([held, negate(held)])]
        # Outside what the premises' shares are of, any number of exceptions could be added.
        classes, outside = self._classes(claims), both(subject, *map(negate, wholes))
        hopeful = [side for side in _both_ways(properties) if classes.includes(side, outside)]
        hopeful = [side for side in hopeful if not classes.is_large or classes.has_share_inside(subject, side)]
        sides = {share(subject, side, ">=", _SLIVER): side for side in hopeful}
        bounded = {sides[statement] for statement in self._entailed_of_classes(list(sides), claims)}
        for held in (held for held in properties if {held, negate(held)} & bounded):
            plain_claims, (plain,) = classes.plain([Every(subject, held)])
            assert isinstance(plain, Every)
            low, high = share_bounds(plain.subject, plain.body, plain_claims, self._session)
            if 0 < low == high < 1:
                yield share(subject, held, "=", low)
            elif low < high:
                for side, bound in ((held, low), (negate(held), 1 - high)):
                    if bound:
                        strictly = share(subject, side, ">", bound)
                        yield next(self._entailed_of_classes([strictly], claims), share(subject, side, ">=", bound))

    def _existential(self, subject: Formula, claims: list[Claim], properties: list[Formula]) -> Iterator[Formula]:
        classes = self._classes(claims)
        for side in (properties, [negate(held) for held in properties]):
            if classes.is_large:
                yield from (Some(both(subject, held)) for held in classes.witnessed(subject, side))
            else:
                yield from self._entailed_of_classes([Some(both(subject, held)) for held in side], claims)


def _both_ways(properties: list[Formula]) -> list[Formula]:
    return [*properties, *map(negate, properties)]
