"""The inclusion graph: an edge from A to B for "every A is a B"."""

from collections.abc import Container, Iterable

import networkx as nx

from reasoner.logic.formulas import Formula


def prune(
    graph: nx.DiGraph, mentioned: Iterable[Formula], inhabited: Container[Formula]
) -> tuple[list[Formula], dict[Formula, tuple[Formula, ...]]]:
    """The classes at or above a mentioned one, and the overlaps between them that the dropped classes force.

    Each overlap comes with one inhabited class that lies inside it.
    """
    kept = dict.fromkeys(unit for unit in mentioned if unit in graph)
    stack = list(kept)
    while stack:
        above = [parent for parent in graph.successors(stack.pop()) if parent not in kept]
        kept.update(dict.fromkeys(above))
        stack.extend(above)

    nearest_kept: dict[Formula, tuple[Formula, ...]] = {}
    for top in kept:
        # Most classes share this one tuple; a new one for each would set off the garbage collector.
        alone, seen, stack = (top,), set(), [top]
        while stack:
            for child in graph.predecessors(stack.pop()):
                if child not in kept and child not in seen:
                    seen.add(child)
                    stack.append(child)
                    nearest_kept[child] = nearest_kept.get(child, ()) + alone
    witnesses: dict[tuple[Formula, ...], Formula] = {}
    for dropped, tops in nearest_kept.items():
        if dropped in inhabited and (len(tops) > 1 or tops[0] not in inhabited):
            witnesses.setdefault(tops, dropped)
    return list(kept), {witness: tops for tops, witness in witnesses.items()}
