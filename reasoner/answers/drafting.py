"""Slips of drafting that are no contradiction: a limit that another makes idle, and a term that is never used."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations

from reasoner.answers.cases import Cases
from reasoner.english.norms import alignment
from reasoner.english.norms.lemmas import lemmas
from reasoner.english.norms.norms import Norm
from reasoner.english.reader import ReadText
from reasoner.english.semantics.interpretation import Interpretation
from reasoner.english.semantics.usage import bare_words
from reasoner.english.syntax.nodes import Definition
from reasoner.english.trees import find
from reasoner.logic.analysis.suspects import Suspicion


def idle_limits(cases: Cases) -> Iterator[Suspicion]:
    """A limit is idle if a tighter one on the same act holds wherever it does."""
    alike: dict[object, list[Norm]] = defaultdict(list)
    for norm in cases.norms:
        if len(norm.bounds) == 1 and norm.force in ("duty", "prohibition") and not (norm.is_plain or norm.is_implied):
            named = frozenset(
                name for name in norm.terms.values() if name not in (*norm.demand.variables, *norm.demand.witnesses)
            )
            alike[norm.verb, norm.force, norm.words, named, frozenset(norm.bounds)].append(norm)
    idle: set[int] = set()
    for pair in (pair for group in alike.values() for pair in permutations(group, 2)):
        looser, tighter = pair
        inner, outer = (
            next(iter(norm.bounds.values())) for norm in (pair if looser.force == "prohibition" else pair[::-1])
        )
        if (
            looser.position in idle
            or inner == outer
            or not inner.within(outer)
            or not (aligned := alignment.aligned(tighter, looser, cases.reading.vocabulary))
        ):
            continue
        wide, narrow = aligned
        is_alike = all(
            tighter.words_of(tighter.terms[own]) == looser.words_of(looser.terms[other])
            for own, other in alignment.shared_slots(tighter, looser)
            if tighter.terms[own] in tighter.demand.witnesses
        )
        if (
            is_alike
            and tighter.terms.keys() == looser.terms.keys()
            and cases.grounds([*narrow.conditions, *narrow.described], wide.conditions, pair) is not None
        ):
            idle.add(looser.position)
            yield Suspicion(
                "idle limit",
                "a tighter limit makes this one idle",
                tuple(cases.premises[norm.position] for norm in pair),
            )


def unused_terms(reading: ReadText) -> Iterator[Suspicion]:
    defined = [
        (at, bare_words(definition.term))
        for at, meaning in enumerate(reading.meanings)
        if isinstance(meaning, Interpretation)
        for definition in find(meaning.tree, Definition)
    ]
    used = [lemmas([line.text.casefold()]) for line in reading.lines] if defined else []
    for at, term in defined:
        wanted = lemmas(term.texts)
        if not any(wanted <= words for other, words in enumerate(used) if other != at):
            yield Suspicion("unused term", f'"{term}" is defined and never used', (reading.stated[at],))
