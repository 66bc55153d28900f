"""Graphs, drawn in columns: the inclusions of a theory, and a network of inferences."""

from collections.abc import Hashable, Mapping
from itertools import pairwise
from statistics import mean

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from reasoner.errors import BadInput, Undecided
from reasoner.logic.analysis.questions import Verdict
from reasoner.pictures.canvas import BLUE, FAINT, INK, RED, Picture, in_own_style, new_figure, size_of, write
from reasoner.theory import Theory

MOST_NODES = 150
_BETWEEN_COLUMNS, _BETWEEN_ROWS, _PADDING = 0.6, 0.2, 0.06  # inches
_LEGEND = "solid: all; dashed: most; dotted: some; arrow: are; cross: are not; square corners: an individual"
_STYLES = {"every": "-", "is": "-", "most": "--", "no": "-", "few": "--", "some": ":", "some not": ":"}
_DENIALS = "no", "few", "some not"
_MOST_LISTED = 8  # premises that are not drawn


@in_own_style
def inclusions(theory: Theory) -> Picture:
    """The theory's `graph`, with its first conflict in red. Of a large one, only the conflict is drawn."""
    graph, captions = theory.graph(), [(_LEGEND, INK)]
    try:
        conflict = theory.check().conflict
    except Undecided as error:
        conflict = []
        captions.append((f"undecided: {error}", INK))
    for _, _, edge in graph.edges(data=True):
        in_conflict = any(premise in conflict for premise in edge["premises"])
        strokes = [(_STYLES[kind], kind in _DENIALS) for kind in edge["kinds"]]
        edge.update(color=RED if in_conflict else FAINT, strokes=strokes, barred=edge["kind"] in _DENIALS)
    omitted = graph.graph["omitted"]
    if len(graph) > MOST_NODES and conflict:
        captions.append((f"Only the conflict is drawn, of {len(graph):,} labels.", INK))
        omitted = [premise for premise in omitted if premise in conflict]
        graph = graph.edge_subgraph(
            (source, target) for source, target, color in graph.edges(data="color") if color == RED
        )
    if not graph:
        raise BadInput('the theory has no "every", "no", "most", "some" or "is" between single words to draw')
    more = [f"and {len(omitted) - _MOST_LISTED:,} more"] * (len(omitted) > _MOST_LISTED)
    listed = ["Not drawn, or only in part:", *omitted[:_MOST_LISTED], *more] if omitted else []
    captions += [(str(line), INK) for line in listed]
    captions += [(str(line), RED) for line in ("These cannot all be true:", *conflict) if conflict]
    return _draw(graph, captions, 24)


@in_own_style
def network(inferences: nx.DiGraph) -> Picture:
    """A network from `Generator.network`."""
    graph = nx.DiGraph()
    graph.add_nodes_from((sentence, {"individual": not step}) for sentence, step in inferences.nodes(data="step"))
    for premise, conclusion, inference in inferences.edges(data="inference"):
        proved = inference.verdict is Verdict.ENTAILED
        graph.add_edge(premise, conclusion, color=BLUE if proved else FAINT, strokes=[("-", False)])
    return _draw(graph, [("blue: proved by the reasoner; grey: only generated", INK)], 28)


def _columns(graph: nx.DiGraph) -> tuple[list[list[Hashable]], dict[tuple[Hashable, Hashable], list[Hashable]]]:
    """Nodes by column, and each edge's route from left to right, with a row of its own in each column on the way."""
    forward = nx.DiGraph()
    forward.add_nodes_from(graph)
    for source, target, _ in sorted(graph.edges(data="barred", default=False), key=lambda edge: edge[2]):
        forward.add_edge(*((target, source) if nx.has_path(forward, target, source) else (source, target)))
    column = {node: at for at, nodes in enumerate(nx.topological_generations(forward)) for node in nodes}
    for node in reversed(list(nx.topological_sort(forward))):
        column[node] = min((column[other] - 1 for other in forward[node]), default=column[node])
    routes, linked = {}, nx.Graph()
    linked.add_nodes_from(graph)
    for source, target in forward.edges:
        between = {(source, target, at): at for at in range(column[source] + 1, column[target])}
        column |= between
        routes[source, target] = [source, *between, target]
        nx.add_path(linked, routes[source, target])
    order = {node: at for at, node in enumerate(nx.dfs_preorder_nodes(linked))}
    columns = [
        sorted((node for node in column if column[node] == at), key=order.__getitem__)
        for at in range(max(column.values()) + 1)
    ]
    for _ in range(4):  # each node goes beside its neighbours, which undoes most crossings
        for done, nodes in [*pairwise(columns), *pairwise(columns[::-1])]:
            place = {node: (at + 0.5) / len(done) for at, node in enumerate(done)}
            own = {node: (at + 0.5) / len(nodes) for at, node in enumerate(nodes)}
            nodes.sort(key=lambda node: mean([place[near] for near in linked[node] if near in place] or [own[node]]))
    return columns, routes


def _draw(graph: nx.DiGraph, captions: list[tuple[str, str]], width: int) -> Picture:
    if not 0 < len(graph) <= MOST_NODES:
        raise BadInput(f"a picture can hold from 1 to {MOST_NODES} labels, and this one has {len(graph):,}")
    columns, routes = _columns(graph)
    figure = new_figure(1, 1)
    axes = figure.add_axes((0, 0, 1, 1))
    axes.axis("off")
    labels = {}
    for node, individual in graph.nodes(data="individual"):
        marked = any(color == RED for *_, color in (*graph.in_edges(node, "color"), *graph.out_edges(node, "color")))
        frame = {"boxstyle": "square" if individual else "round", "fc": "#f6f8fa", "ec": RED if marked else FAINT}
        labels[node] = write(axes, 0, 0, str(node), width, ha="center", va="center", bbox=frame)
    sizes = {node: size_of(labels[node]) if node in labels else (0.0, -0.1) for nodes in columns for node in nodes}
    left, spans, heights = 0.0, {}, {}
    for nodes in columns:
        breadth = max(sizes[node][0] for node in nodes) + 2 * _PADDING
        top = sum(sizes[node][1] + _BETWEEN_ROWS for node in nodes) / 2
        for node in nodes:
            spans[node], heights[node] = (left, left + breadth), top - (sizes[node][1] + _BETWEEN_ROWS) / 2
            top -= sizes[node][1] + _BETWEEN_ROWS
            if node in labels:
                labels[node].set_position((left + breadth / 2, heights[node]))
        left += breadth + _BETWEEN_COLUMNS
    for source, target, edge in graph.edges(data=True):
        path = _curve(routes.get((source, target)) or routes[target, source][::-1], spans, heights, sizes)
        # Strokes are offset, so that opposite edges and different kinds of link do not hide each other.
        is_back = (source, target) not in routes and graph.has_edge(target, source)
        for place, (linestyle, barred) in enumerate(edge["strokes"]):
            shifted = path.transformed(Affine2D().translate(0, _PADDING * (-1 - place if is_back else place)))
            _stroke(axes, shifted, edge["color"], linestyle, barred)
    reach = max(abs(heights[node]) + sizes[node][1] for node in heights) + _BETWEEN_ROWS / 2
    bottom = -reach
    for text, color in captions:
        bottom -= size_of(write(axes, 0, bottom, text, 100, color=color, va="top"))[1] + 0.05
    axes.set(xlim=(0, left), ylim=(bottom, reach))
    figure.set_size_inches(left, reach - bottom)
    return Picture(figure)


def _stroke(axes: Axes, path: Path, color: str, linestyle: str, barred: bool) -> None:
    width = 1.8 if color == RED else 1.1
    axes.add_patch(PathPatch(path, fill=False, linestyle=linestyle, color=color, linewidth=width))
    (first, _), *_, (x, y) = np.asarray(path.vertices)
    if barred:
        middle = np.asarray(path.vertices)[-5:-1].mean(0)
        axes.plot(*middle, "x", markersize=7, markeredgewidth=width + 0.5, color=color)
    else:
        axes.plot(x - np.copysign(0.03, x - first), y, ">" if x > first else "<", markersize=5, color=color)


def _curve(
    route: list[Hashable],
    spans: Mapping[Hashable, tuple[float, float]],
    heights: Mapping[Hashable, float],
    sizes: Mapping[Hashable, tuple[float, float]],
) -> Path:
    """An edge's path. It is level within a column, so that it crosses no label, and bends only between columns."""
    ahead = 1 if spans[route[-1]] > spans[route[0]] else -1

    def edge_of(node: Hashable, side: int) -> tuple[float, float]:
        return mean(spans[node]) + side * (sizes[node][0] / 2 + _PADDING), heights[node]

    points, codes = [edge_of(route[0], ahead)], [Path.MOVETO]
    for source, target in pairwise(route):
        start, end = spans[source][ahead > 0], spans[target][ahead < 0]
        middle = (start + end) / 2
        points += [
            (start, heights[source]),
            (middle, heights[source]),
            (middle, heights[target]),
            (end, heights[target]),
        ]
        codes += [Path.LINETO, *[Path.CURVE4] * 3]
    return Path([*points, edge_of(route[-1], -ahead)], [*codes, Path.LINETO])
