"""Imports point one way, as docs/architecture.md says."""

import ast
from pathlib import Path

import networkx as nx

PACKAGE = Path(__file__).parent.parent / "reasoner"
LAYERS = {
    **dict.fromkeys(("errors", "deadline", "settings", "extras", "bits"), 0),
    "logic": 1,
    "english": 2,
    "boxes": 2,
    "roles": 3,
    "theory": 5,
    "pictures": 6,
    "generator": 6,
    "batches": 6,
    "cli": 7,
    "__main__": 8,
    "__init__": 8,
}
OTHERS = 4


def imports():
    files = {path.relative_to(PACKAGE).with_suffix("").parts: path for path in PACKAGE.rglob("*.py")}
    for module, path in files.items():
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "reasoner":
                source = tuple(node.module.split(".")[1:])
                for alias in node.names:
                    options = (*source, alias.name), (*source, alias.name, "__init__"), source, (*source, "__init__")
                    yield module, next(one for one in options if one in files)


def test_no_import_points_up_or_round():
    found = set(imports()) - {(("errors",), ("logic", "premises"))}  # for type checking alone
    assert nx.is_directed_acyclic_graph(nx.DiGraph(list(found)))
    for user, used in found:
        assert LAYERS.get(user[0], OTHERS) >= LAYERS.get(used[0], OTHERS), (user, used)
        assert {user[0], used[0]} != {"english", "boxes"}, (user, used)
        if user[0] == "english" and used[0] == "logic":
            assert used[1] in ("formulas", "structure", "premises", "independence", "truth"), (user, used)
