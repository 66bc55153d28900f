import inspect
from itertools import islice
from math import comb

import pytest

from reasoner.english.reader import parses
from reasoner.english.syntax.chart import Chart
from reasoner.english.syntax.grammar import GRAMMAR, Grammar
from reasoner.english.syntax.ranking import Ranking


@pytest.mark.parametrize("length", range(1, 7))
def test_the_ranking_gives_every_tree_once_and_cheapest_first(length):
    grammar = Grammar()
    grammar.shape("Tree -> x Trees?")
    grammar.shape("Trees -> Tree", cost=1)
    grammar.shape("Trees -> Tree Trees", cost=0.3)
    found = list(islice(Ranking(Chart(grammar, "Tree", [{"x": 0.0}] * length)).trees("Tree", length), 1000))
    catalan = comb(2 * length - 2, length - 1) // length
    assert len(found) == len({repr(tree) for _, tree in found}) == catalan
    costs = [round(cost, 9) for cost, _ in found]
    assert costs == sorted(costs)


def test_each_action_takes_the_parts_that_its_rule_gives():
    for prefixes in GRAMMAR.complete.values():
        for prefix in prefixes:
            inspect.signature(prefix.rule.action).bind(None, *prefix.rule.arguments)


@pytest.mark.parametrize(
    ("text", "is_sentence"),
    [("Bo is one of the cooks.", True), ("Jo reads item #4", True), ("Site Rules", False), ("Dr. J.", False)],
)
def test_a_heading_or_a_name_is_no_sentence(text, is_sentence):
    assert parses(text) is is_sentence
