import json

import pytest

from reasoner import BadInput, Inconsistent, Theory
from reasoner.cli import main


def compared(old, new):
    return Theory(old).compare(Theory(new))


def test_rewording_and_reordering_are_no_change():
    found = compared(
        "Members must pay the levy. Every junior is a member. Guests may not borrow books.",
        "Guests are not allowed to borrow books. All juniors are members. Each member shall pay the levy. "
        "Juniors must pay the levy.",
    )
    assert (found.gained, found.lost, found.reversed, str(found)) == ([], [], [], "no change in meaning")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Clerks must reply within 10 days.", "Clerks must reply within 5 days."),
        ("Everyone who sings hums.", "Everyone who sings hums and whistles."),
    ],
)
def test_a_tighter_rule_only_gains_and_a_looser_one_only_loses(old, new):
    tighter, looser = compared(old, new), compared(new, old)
    assert ([premise.text for premise in tighter.gained], tighter.lost, tighter.reversed) == ([new], [], [])
    assert (looser.gained, [premise.text for premise in looser.lost], looser.reversed) == ([], [new], [])


def test_the_case_between_two_thresholds_is_reversed():
    rule = "An applicant is eligible if and only if the applicant is at least {} years old."
    (reversal,) = compared(rule.format(18), rule.format(21)).reversed
    assert reversal.is_proved
    assert all(words in reversal.scenario[0] for words in ("at least 18", "less than 21"))


def test_a_reversal_names_the_premises_on_each_side():
    (reversal,) = compared(
        "Every whale is a fish.\nNo fish is a mammal.", "No fish is a mammal.\nEvery whale is a mammal."
    ).reversed
    assert ([premise.line for premise in reversal.before], [premise.line for premise in reversal.after]) == (
        [1, 2],
        [2],
    )


def test_a_case_that_a_version_rules_out_is_not_reversed():
    apart = "No warden is a novice. "
    assert compared("Wardens may sing.", "Novices may not sing.").reversed
    assert not compared(apart + "Wardens may sing.", apart + "Novices may not sing.").reversed


def test_a_reversal_in_other_words_is_marked():
    (reversal,) = compared("Clerks must not erase ledgers.", "Clerks may wipe ledgers.").reversed
    assert not reversal.is_proved


def test_tables_are_compared_too():
    rules = Theory("Every cook is a servant.")
    old, new = (rules.with_facts([{"name": "Ann", "job": job}], "{name} is a {job}.") for job in ("cook", "servant"))
    assert (len(old.compare(new).lost), old.compare(new).gained) == (1, [])


def test_what_cannot_be_compared():
    with pytest.raises(Inconsistent):
        compared("Bo sings.", "Bo sings. Nobody sings.")
    with pytest.raises(BadInput, match="needs a Theory"):
        Theory("Bo sings.").compare("Bo hums.")


@pytest.mark.parametrize(
    ("new", "status"),
    [
        ("Each cook shall wash.", 0),
        ("Cooks may not wash.", 1),
        ("Cooks must wash. Bo sings. Nobody sings.", 1),
        ("Cooks must wash. Every every.", 2),
    ],
)
def test_the_command(tmp_path, capsys, new, status):
    paths = tmp_path / "old.md", tmp_path / "new.md"
    for path, text in zip(paths, ("Cooks must wash.", new), strict=True):
        path.write_text(text)
    assert main(["compare", *map(str, paths), "--json"]) == status
    out, err = capsys.readouterr()
    assert "new.md is inconsistent" in err if "Nobody" in new else bool(json.loads(out)["gained"]) == (status == 1)
