"""Slips of drafting that are no contradiction: a limit that another makes idle, and a term that is never used."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations

from reasoner.english import norms
from reasoner.english.reader import Reading
from reasoner.english.semantics.interpretation import Interpretation
from reasoner.english.semantics.usage import bare_words
from reasoner.english.syntax.nodes import Definition
from reasoner.english.trees import find
from reasoner.logic.analysis.consistency import Accepted
from reasoner.logic.analysis.suspects import Suspicion
from reasoner.logic.formulas import negate
from reasoner.logic.solve.decide import bearing_on, refute
from reasoner.session import Session


def idle_limits(accepted: Accepted, reading: Reading, session: Session) -> Iterator[Suspicion]:
    """Only among rules with the same verb and the same words around it, which keeps the pairs few."""
    alike: dict[object, dict[int, None]] = defaultdict(dict)
    for norm in norms.norms(accepted.premises, reading.vocabulary):
        if norm.bounds and norm.force in ("duty", "prohibition"):
            objects = (norm.words_of(name) for slot, name in norm.terms.items() if slot != "subject")
            alike[norm.verb, norm.force, norm.own_words.union(*objects), frozenset(norm.bounds)][norm.position] = None
    premises, idle = accepted.premises, set()
    pairs = [pair for positions in alike.values() for pair in permutations(positions, 2)]
    claims = accepted.knowledge.focus(whole_graph=True) if pairs else []
    limiting = {position for pair in pairs for position in pair}
    for looser, tighter in pairs:
        if looser in idle or tighter in idle:
            continue
        denial = negate(premises[looser].formula)
        others = [claim for claim in claims if (limiting - {tighter}).isdisjoint(claim.sources)]
        if tighter in (refute(bearing_on(denial, others, session), [denial], session) or ()):
            idle.add(looser)
            yield Suspicion("idle limit", "a tighter limit makes this one idle", (premises[looser], premises[tighter]))


def unused_terms(reading: Reading) -> Iterator[Suspicion]:
    defined = [
        (at, bare_words(definition.term))
        for at, meaning in enumerate(reading.meanings)
        if isinstance(meaning, Interpretation)
        for definition in find(meaning.tree, Definition)
    ]
    used = [norms.stems([line.text.casefold()]) for line in reading.lines] if defined else []
    for at, term in defined:
        wanted = norms.stems(term.texts)
        if not any(wanted <= words for other, words in enumerate(used) if other != at):
            yield Suspicion("unused term", f'"{term}" is defined and never used', (reading.stated[at],))
