from fractions import Fraction

from reasoner.logic.formulas import TRUE, Atom, Every, Not, Predicate, Share, Some, both
from reasoner.logic.solve.decide import Claim, rules_out
from reasoner.logic.solve.purity import without_pure_literals
from reasoner.logic.solve.strengthening import without_shares
from reasoner.session import Session

A, B, C = (Atom(Predicate(word)) for word in "abc")
MOST = Share(A, B, Fraction(1, 2))


def test_only_what_nothing_denies_is_dropped():
    conflict = [Some(A), Every(A, B), Every(B, Not(A))]
    assert without_pure_literals([*conflict, Every(A, C)]) == [*conflict, TRUE]


def test_the_subject_of_a_share_is_not_pure():
    sentences = [MOST, Some(both(A, Not(B)))]
    assert without_pure_literals(sentences) == sentences


def test_a_sentence_without_shares_is_stronger():
    for sentence in (MOST, Not(MOST)):
        stronger = without_shares(sentence)
        assert rules_out([Claim(stronger)], [Not(sentence)], Session(10))
        assert not rules_out([Claim(sentence)], [Not(stronger)], Session(10))
