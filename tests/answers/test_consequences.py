import pytest

from reasoner import BadInput, Inconsistent, Theory
from reasoner.english.lexicon.inflection import plural, third_person, with_article
from reasoner.session import Session

POLICY = [
    *("Every auditor is a contractor.", "Contractors may not open the vault.", "Every keyholder may open the vault."),
    *("Most managers are keyholders.", "Visitors must wear a badge.", "Every contractor is a visitor."),
    "Ruta is an auditor.",
]
THEORIES = [
    POLICY,
    [
        "Every farmer owns a donkey.",
        "Every donkey is an animal.",
        "Bo is a farmer.",
        "Ada is taller than Bo.",
        "Bo is tall.",
    ],
    ["All mice are mammals.", "No mammal lays eggs.", "Hens lay eggs.", "Every hen was vaccinated."],
    ["70% of students like tea.", "60% of students like tennis.", "Every student who likes tea is calm."],
    ["All A are B.", "No B are C.", "Some C are D."],
]


def proved(premises, *about, **limit):
    return [one.text for one in Theory(premises, method="exact").consequences(*about, **limit).proved]


@pytest.mark.parametrize("premises", THEORIES, ids=lambda premises: premises[0])
def test_each_is_entailed_by_the_premises_and_by_no_one_sentence(premises):
    found = proved(premises)
    assert found
    for position, text in enumerate(found):
        assert Theory(premises, method="exact").ask(text).verdict == "entailed"
        for alone in (*premises, *found[:position]):
            assert Theory([alone], method="exact").ask(text).verdict != "entailed", (alone, text)


def test_the_strongest_forms():
    found = proved(POLICY)
    assert found[:2] == ["Ruta is a contractor.", "Ruta is a visitor."]
    assert {"Ruta may not open the vault.", "Every auditor must wear a badge.", "No contractor is a keyholder."} < {
        *found
    }
    assert {"Most managers may open the vault.", "Less than 50% of managers are contractors."} < {*found}
    assert "Exactly 10 out of 109 patients that test positive are infected." in proved(
        [one.text for one in Theory.from_file("diagnosis").premises]
    )
    assert proved(["If something is a unicorn then it flies.", "If something is a unicorn then it does not fly."]) == [
        "Nothing is a unicorn."
    ]


def test_likely_ones_are_ranked_by_their_gain_over_the_prior():
    theory = Theory.from_file("birds")
    likely = theory.consequences().likely
    assert [one.text for one in likely] == ["Most sparrows fly.", "Chirp flies.", "Pingo does not fly."]
    for one in likely:
        again = theory.ask(one.text)
        assert one.probability == pytest.approx(again.probability, abs=5 * (one.error + again.error))
        assert one.prior == pytest.approx(again.prior, abs=0.03)


@pytest.mark.parametrize(("about", "start"), [("ruta", "Ruta "), ("managers", "managers"), ("Auditor", "auditor")])
def test_about_a_name_or_class(about, start):
    found = proved(POLICY, about)
    assert found
    assert all(start in text for text in found)


def test_the_limit_and_a_large_theory():
    found = Theory([f"Every k{at} is a k{at // 2}." for at in range(2, 3000)]).consequences("k2999", limit=3)
    assert [one.text for one in found.proved] == [f"Every k2999 is a k{at}." for at in (749, 374, 187)]
    assert found.notes[-1] == "there are more than the limit of 3"


def test_what_was_found_is_kept_when_time_runs_out(monkeypatch):
    from reasoner.answers.consequences import listing

    def stop_the_clock(text, *_):
        monkeypatch.setattr(Session, "remaining", lambda _: 0)
        return text

    theory = Theory(POLICY)
    monkeypatch.setattr(listing, "Consequence", stop_the_clock)
    found = theory.consequences()
    assert (found.proved, found.notes) == (("Ruta is a contractor.",), ("time ran out, so there may be more",))


def test_refusals():
    with pytest.raises(BadInput, match="no name or class 'Zed'"):
        Theory(POLICY).consequences("Zed")
    with pytest.raises(BadInput, match="limit"):
        Theory(POLICY).consequences(limit=0)
    with pytest.raises(Inconsistent):
        Theory.from_file("access").consequences()


def test_inflection():
    nouns = "mouse wolf city box sheep woman human hero photo roof".split()
    assert [plural(noun) for noun in nouns] == "mice wolves cities boxes sheep women humans heroes photos roofs".split()
    assert plural("sea cactus", {"cacti"}) == "sea cacti"
    assert [third_person(verb) for verb in ("fly", "play", "watch", "go")] == ["flies", "plays", "watches", "goes"]
    assert [with_article(noun).split()[0] for noun in ("owl", "unicorn", "uncle", "hour")] == ["an", "a", "an", "an"]


def test_a_large_rule_set_with_relations():
    rules = [f"Every k{at} who supervises a k{at + 1} is a k{at + 2}." for at in range(22)]
    rules += ["Every k2 is a clerk.", "Every clerk owns a desk.", "Most clerks sing.", "Chen is a k0.", "Bo is a k1."]
    theory = Theory([*rules, "Chen supervises Bo."])
    found = theory.consequences(limit=40)
    listed = [consequence.text for consequence in found.proved]
    assert {"Chen is a clerk.", "Every k2 owns a desk."} <= set(listed)
    assert all(theory.verdict(text) == "entailed" for text in listed[::4])
    assert "Chen sings." in [consequence.text for consequence in theory.consequences("Chen").likely]
    assert not any("Chen supervises Chen" in consequence.text for consequence in found)
