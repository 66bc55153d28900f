"""The inclusion graph: an edge from A to B for "every A is a B"."""

from collections.abc import Container, Iterable, Mapping

import networkx as nx

from reasoner.logic.formulas import Formula


def _at_or_above(graph: nx.DiGraph, classes: Iterable[Formula]) -> dict[Formula, None]:
    found = dict.fromkeys(classes)
    stack = list(found)
    while stack:
        above = [parent for parent in graph.successors(stack.pop()) if parent not in found]
        found.update(dict.fromkeys(above))
        stack.extend(above)
    return found


def relevant_children(graph: nx.DiGraph, inhabited: Container[Formula]) -> dict[Formula, list[Formula]]:
    """Less the twigs, which are most of a taxonomy: a class with one parent, known to have members, forces nothing."""
    forcing = (
        child for child, parents in graph.adjacency() if len(parents) > 1 or any(p not in inhabited for p in parents)
    )
    relevant = _at_or_above(graph, forcing)
    return {parent: [child for child in graph.predecessors(parent) if child in relevant] for parent in relevant}


def prune(
    graph: nx.DiGraph,
    mentioned: Iterable[Formula],
    inhabited: Container[Formula],
    below: Mapping[Formula, Iterable[Formula]] | None = None,
) -> tuple[list[Formula], dict[Formula, tuple[Formula, ...]]]:
    """The classes at or above a mentioned one, and the overlaps between them that the dropped classes force.

    Each overlap comes with one inhabited class that lies inside it. `below` is `relevant_children`, if that is known.
    """
    kept = _at_or_above(graph, (unit for unit in mentioned if unit in graph))
    below = graph.pred if below is None else below
    nearest_kept: dict[Formula, tuple[Formula, ...]] = {}
    for top in kept:
        # Most classes share this one tuple; a new one for each would set off the garbage collector.
        alone, seen, stack = (top,), set(), [top]
        while stack:
            for child in below.get(stack.pop(), ()):
                if child not in kept and child not in seen:
                    seen.add(child)
                    stack.append(child)
                    nearest_kept[child] = nearest_kept.get(child, ()) + alone
    witnesses: dict[tuple[Formula, ...], Formula] = {}
    for dropped, tops in nearest_kept.items():
        if dropped in inhabited and (len(tops) > 1 or tops[0] not in inhabited):
            witnesses.setdefault(tops, dropped)
    return list(kept), {witness: tops for tops, witness in witnesses.items()}
