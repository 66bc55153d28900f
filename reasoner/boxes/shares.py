"""The limits that premises set on shares, in so many words or by head counts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from reasoner.boxes.model import without_counts
from reasoner.boxes.wording import best_reading
from reasoner.logic.formulas import Count, Exceeds, Formula, Name, Not, Of, Share, Some, conjoin, negate, share
from reasoner.logic.premises import StatedChance
from reasoner.logic.solve.decide import Claim, rules_out
from reasoner.logic.structure import conjuncts, counts_individuals, disjuncts
from reasoner.session import Session


def share_limits(parts: Iterable[Formula]) -> list[StatedChance]:
    """Each share as the chance of a member of its class, with its lower and upper limits together."""
    found: dict[tuple[frozenset[Formula], Formula], StatedChance] = {}
    for part in parts:
        if isinstance(bound := part.body if isinstance(part, Not) else part, Share):
            low, high = (bound.above, Fraction(1)) if bound is part else (Fraction(0), bound.above)
            body = bound.body
            if isinstance(body, Not):
                body, low, high = body.body, 1 - high, 1 - low
            key = frozenset(conjuncts(bound.subject)), body
            earlier = found.get(key, StatedChance(body, bound.subject, low, high))
            found[key] = earlier._replace(low=max(low, earlier.low), high=min(high, earlier.high))
    return list(found.values())


def with_ratios(sentences: Sequence[Formula], session: Session) -> Sequence[Formula]:
    """With the share that "nine of the ten glaziers whistle" gives, where the other premises allow it."""
    if not any(map(counts_individuals, sentences)):
        return sentences
    ratios = list(_ratios([part for sentence in sentences for part in conjuncts(best_reading(sentence))]))
    claims = [Claim(without_counts(sentence)) for sentence in sentences] if ratios else []
    taken = []
    # Every bound comes first, since it is more surely meant than that the figure is exact.
    for ratio in (*(bound for bound, _ in ratios), *(exact for _, exact in ratios if exact)):
        if not rules_out(claims, [ratio], session):
            claims.append(Claim(ratio))
            taken.append(ratio)
    return [*sentences, *taken]


def _ratios(parts: Sequence[Formula]) -> Iterator[tuple[Formula, Formula | None]]:
    """For each count within a counted class, a bound on its share, and the exact share if a least number is stated."""
    least: dict[frozenset[Formula], Fraction] = {}
    most: dict[frozenset[Formula], Fraction] = {}
    bodies: dict[frozenset[Formula], tuple[Formula, ...]] = {}
    known: dict[Name, set[Formula]] = defaultdict(set)
    for part in parts:
        match part:
            case Exceeds(Count(body), Fraction() as limit) | Not(Exceeds(Count(body), Fraction() as limit)):
                key = frozenset(conjuncts(body))
                bodies[key] = conjuncts(body)
                if isinstance(part, Not):
                    most[key] = min(limit, most.get(key, limit))
                else:
                    least[key] = max(limit + 1, least.get(key, limit))
            case Of(name, body) if name.proper:
                known[name].update(conjuncts(body))
    least |= {key: Fraction(1) for key in most if key not in least and Some(conjoin(bodies[key])) in parts}
    for inner in bodies:
        for outer in (outer for outer in least if outer < inner):
            subject, body = conjoin(bodies[outer]), conjoin(part for part in bodies[inner] if part not in outer)
            # The members of whom it is known already are not among those whom the share is for.
            members = [facts for facts in known.values() if outer <= facts]
            having = sum(inner <= facts for facts in members)
            size = least[outer] - having - sum(not facts.isdisjoint(disjuncts(negate(body))) for facts in members)
            if size > 0 and 0 < (ratio := (least.get(inner, most.get(inner, Fraction(0))) - having) / size) < 1:
                is_least = inner in least
                yield (
                    share(subject, body, ">=" if is_least else "<=", ratio),
                    share(subject, body, "=", ratio) if is_least else None,
                )
