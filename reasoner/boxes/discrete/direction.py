"""Which way each rule points, and so which facts are evidence on the chances and which are their background."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import networkx as nx

from reasoner.boxes.discrete.grounding import Grounded
from reasoner.boxes.discrete.propositions import as_literal, clauses, given, propagated
from reasoner.logic.formulas import FALSE, TRUE, Formula, conjoin, negate
from reasoner.logic.structure import leaves


def directed(grounded: Grounded) -> Iterator[tuple[Formula, Formula]]:
    """Each clause as a condition and a result. The result is the last literal that has no full table of chances."""
    rows: Counter[Formula] = Counter()
    for chance in grounded.chances:
        if (condition := given(chance.given, grounded.facts)) != FALSE:
            rows.update(dict.fromkeys(leaves(chance.event), 2 if condition == TRUE else 1))

    def rank(option: Formula) -> int:
        literal = as_literal(option)
        return 2 if literal is None else rows[literal[0]] > 1

    for rule in grounded.rules:
        for clause in clauses(given(rule, grounded.granted)):
            result = min(reversed(clause), key=rank, default=FALSE)
            yield conjoin(negate(option) for option in clause if option is not result), result


def _rival_classes(grounded: Grounded) -> list[Formula]:
    """The conditions of shares that compete for one event. Each holds in its own class, and not in their overlap."""
    conditions = defaultdict(list)
    for share in grounded.shares:
        if given(share.given, grounded.facts) != FALSE:
            conditions[share.event].append(share.given)
    return [leaf for rivals in conditions.values() if len(rivals) > 1 for rival in rivals for leaf in leaves(rival)]


def background(grounded: Grounded) -> dict[Formula, bool]:
    """The facts that depend on no chance, and what follows from them. The chances are taken to hold given these."""
    events = [leaf for chance in grounded.chances for leaf in leaves(chance.event)]
    rivals = _rival_classes(grounded)
    graph = nx.DiGraph()
    graph.add_nodes_from([*events, *rivals])
    for condition, result in directed(grounded):
        if given(condition, grounded.facts) != FALSE:
            graph.add_edges_from((parent, child) for parent in leaves(condition) for child in leaves(result))
    dependent = {node for layer in nx.bfs_layers(graph, events) for node in layer}
    dependent.update(*nx.bfs_layers(graph.reverse(copy=False), rivals))
    facts = {fact: grounded.facts[fact] for fact in grounded.propositions if fact in grounded.facts}
    values = propagated({fact: facts[fact] for fact in facts if fact not in dependent}, list(grounded.rules))
    live = (chance for chance in grounded.chances if given(chance.given, values) != FALSE)
    return {} if any(given(chance.event, values) in (TRUE, FALSE) for chance in live) else values
