from itertools import count

import pytest

from reasoner import Theory, Undecided, session
from reasoner.english.writing.writer import Writer


def test_some_is_a_link_and_what_is_none_is_listed():
    premises = ["Some cooks are poets.", "Some cooks are not poets.", "Not every poet is a nurse.", "Jo sings or hums."]
    graph = Theory([*premises, "Most cooks are poets."]).graph()
    assert list(graph.edges(data="kinds")) == [
        ("cook", "poet", ["some", "some not", "most"]),
        ("poet", "nurse", ["some not"]),
    ]
    assert graph.edges["cook", "poet"]["kind"] == "most"
    assert [premise.line for premise in graph.graph["omitted"]] == [4]


def test_a_large_graph_does_not_search_the_text_for_each_name(monkeypatch):
    theory = Theory([f"McKay{at} is a cook." for at in range(2500)])
    monkeypatch.delattr(Writer, "name")
    graph = theory.graph()
    assert (len(graph), graph.has_edge("McKay7", "cook")) == (2501, True)


def test_it_keeps_the_timeout(monkeypatch):
    theory = Theory([f"Jo{at} is a cook." for at in range(100)], timeout=50)
    ticks = count()
    monkeypatch.setattr(session, "monotonic", lambda: next(ticks))
    with pytest.raises(Undecided, match="timeout"):
        theory.graph()
