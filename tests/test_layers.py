"""Imports point one way, as docs/architecture.md says."""

import ast
from pathlib import Path

import networkx as nx

PACKAGE = Path(__file__).parent.parent / "reasoner"
LAYERS = [
    ("errors", "session", "settings", "extras"),
    ("logic",),
    ("logic.solve",),
    ("logic.analysis",),
    ("english", "boxes"),
    ("documents", "theories"),
    ("answers",),
    ("theory",),
    ("pictures", "generation", "batching", "verifying"),
    ("cli",),
    ("__main__", "__init__"),
]
HEIGHTS = {name: height for height, names in enumerate(LAYERS) for name in names}
TREES = {
    path.relative_to(PACKAGE).with_suffix("").parts: ast.parse(path.read_text(encoding="utf-8"))
    for path in PACKAGE.rglob("*.py")
}


def layer(module):
    return ".".join(module[:2]) if ".".join(module[:2]) in HEIGHTS else module[0]


def at_run_time(node):
    if not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from at_run_time(child)


def imports():
    for module, tree in TREES.items():
        for node in at_run_time(tree):
            if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "reasoner":
                source = tuple(node.module.split(".")[1:])
                for alias in node.names:
                    options = (*source, alias.name), (*source, alias.name, "__init__"), source, (*source, "__init__")
                    yield module, next(one for one in options if one in TREES)


def test_no_import_points_up_or_round():
    assert nx.is_directed_acyclic_graph(nx.DiGraph(list(imports())))
    for user, used in imports():
        assert HEIGHTS[layer(user)] >= HEIGHTS[layer(used)], (user, used)


def test_layers_that_do_not_know_each_other():
    barred = {
        "english": {"boxes", "logic.solve", "logic.analysis"},
        "boxes": {"english"},
        "documents": {"boxes", "logic.solve", "logic.analysis"},
        "generation": {"boxes", "logic", "logic.solve", "logic.analysis", "answers"},
    }
    found = {(user, used) for user, used in imports() if layer(used) in barred.get(layer(user), ())}
    assert found == {(("generation", "generator"), ("logic", "analysis", "questions"))}  # for `Verdict`


def test_only_the_command_prints():
    printing = {
        module[0]
        for module, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "print"
    }
    assert printing == {"cli"}
