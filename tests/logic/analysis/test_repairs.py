"""All conflicts, the smallest repair and the redundant premises, against a search through every subset."""

from itertools import combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reasoner import Theory

NOUNS = ["poet", "farmer", "pilot", "baker"]
FORMS = ["Every {} is a {}."] * 3 + ["No {} is a {}.", "Most {}s are {}s.", "Some {}s are not {}s.", "Jo is a {}."]
SENTENCES = st.sampled_from(sorted({form.format(*pair) for form in FORMS for pair in permutations(NOUNS, 2)}))
LINKS = st.sampled_from([FORMS[0].format(*pair) for pair in permutations([*NOUNS, "judge"], 2)])
THEORIES = st.lists(SENTENCES | LINKS, min_size=4, max_size=7, unique=True)


def texts(premises):
    return frozenset(premise.text for premise in premises)


def consistent(sentences):
    return Theory(sorted(sentences)).check().consistent


@settings(max_examples=60)
@given(THEORIES.filter(lambda sentences: not consistent(sentences)))
def test_conflicts_and_repair(sentences):
    minimal = []
    for subset in (frozenset(chosen) for size in range(1, 8) for chosen in combinations(sentences, size)):
        if not any(known <= subset for known in minimal) and not consistent(subset):
            minimal.append(subset)
    report = Theory(sentences).check()
    assert report.complete
    assert sorted(map(sorted, map(texts, report.conflicts))) == sorted(map(sorted, minimal))
    assert consistent(set(sentences) - texts(report.repair))
    for smaller in combinations(sentences, len(report.repair) - 1):
        assert any(conflict.isdisjoint(smaller) for conflict in minimal)


@settings(max_examples=60)
@given(THEORIES.filter(consistent))
def test_redundant_premises(sentences):
    found = Theory(sentences).check(redundant=True).redundant
    kept = [sentence for sentence in sentences if sentence not in texts(needless.premise for needless in found)]
    for needless in found:
        for grounds in (kept, sorted(texts(needless.because))):
            assert Theory(grounds, method="exact").ask(needless.premise.text).verdict == "entailed"
    for sentence in kept:
        answer = Theory([other for other in kept if other != sentence], method="exact").ask(sentence)
        # As a question, and not as a premise, "some farmers" takes for granted that there are farmers.
        is_helped = sentence.startswith("Some") and any("question presupposes" in note for note in answer.notes)
        assert answer.verdict != "entailed" or is_helped


def test_many_conflicts_stop_at_the_limit_and_are_still_repaired():
    sentences = []
    for at in range(12):
        sentences += [f"Every a{at} is a b{at}.", f"Every b{at} is a c{at}.", f"No a{at} is a c{at}."]
        sentences += [f"Some c{at} is a c{at + 1}."]
    report = Theory(sentences).check(limit=5)
    assert (len(report.conflicts), report.complete, len(report.repair)) == (5, False, 12)
    assert "there may be other conflicts" in str(report)


def test_a_conflict_through_a_class_with_two_parents_below_both_sides():
    links = [f"Every k{at} is a k{at // 2}." for at in range(2, 200)]
    crossings = ["Every k130 is a k100.", "Every k131 is a k70.", "Every k150 is a k120."]  # the second stays in k2
    report = Theory([*links, *crossings, "No k2 is a k3."]).check()
    assert report.complete
    assert sorted(sorted(texts(conflict) & set(crossings)) for conflict in report.conflicts) == [
        [crossings[0]],
        [crossings[2]],
    ]


def test_conflicts_along_two_paths_of_a_large_taxonomy():
    links = [f"Every k{at} is a k{at // 2}." for at in range(2, 3000)]
    report = Theory([*links, "Every k1999 is a k6.", "No k1999 is a k3."]).check()
    assert (sorted(map(len, report.conflicts)), report.complete) == ([3, 10], True)
    assert [premise.text for premise in report.repair] == ["No k1999 is a k3."]
    shortcut = Theory([*links, "Every k1999 is a k7."]).check(redundant=True).redundant
    assert [(redundancy.premise.text, len(redundancy.because)) for redundancy in shortcut] == [
        ("Every k1999 is a k7.", 8)
    ]


@pytest.mark.parametrize("ends", [["Jo is a wug0.", "Jo is not a wug300."], ["No wug0 is a wug300."]])
def test_a_conflict_along_a_long_chain(ends):
    links = [f"Every wug{at} is a wug{at + 1}." for at in range(300)]
    report = Theory([*links[1::2], "Every wug7 is a pet.", *links[::2], *ends]).check()
    assert {premise.text for premise in report.conflict} == {*links, *ends}
    assert report.complete and len(report.conflicts) == len(report.repair) == 1
    shortcut = Theory([*links, "Every wug100 is a wug200.", *ends]).check().conflict
    assert len(shortcut) - len(ends) in (201, 300)


def test_more_names_than_a_limit_allows():
    directors = [f"P{at} is a director." for at in range(11)]
    assert len(Theory(["There are at most 10 directors.", *directors]).check().conflict) == 12
    assert Theory(["There are at most 11 directors.", *directors]).verdict("Zed is a director.") == "contradicted"
