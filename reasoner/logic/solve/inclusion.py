"""The inclusion graph: an edge from A to B for "every A is a B"."""

from collections.abc import Callable, Container, Iterable, Mapping

import networkx as nx

from reasoner.logic.formulas import Formula


def reachable(classes: Iterable[Formula], neighbours: Callable[[Formula], Iterable[Formula]]) -> dict[Formula, None]:
    """The classes and all that `neighbours` leads to from them, in a repeatable order."""
    found = dict.fromkeys(classes)
    stack = list(found)
    while stack:
        fresh = [unit for unit in neighbours(stack.pop()) if unit not in found]
        found.update(dict.fromkeys(fresh))
        stack.extend(fresh)
    return found


def relevant_children(graph: nx.DiGraph, inhabited: Container[Formula]) -> dict[Formula, list[Formula]]:
    """The children of each class that `prune` has to search, which in a large taxonomy are few.

    A class tells something new of those above it only if it has two parents (they overlap) or a parent that is not
    known to have members. Only such classes and their ancestors are kept.
    """
    forcing = (
        child for child, parents in graph.adjacency() if len(parents) > 1 or any(p not in inhabited for p in parents)
    )
    relevant = reachable(forcing, graph.successors)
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
    kept = reachable((unit for unit in mentioned if unit in graph), graph.successors)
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
