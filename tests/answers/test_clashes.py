import pytest

from reasoner import Theory


def clashes(text, **settings):
    report = Theory(text, unread="skip", **settings).check()
    assert report.consistent is not False
    return report.clashes


def pairs(text):
    return pytest.mark.parametrize("text", text.strip().split("\n"))


@pairs("""
Wardens may ring the bell. Novices may not ring the bell.
No barge shall moor at the quay. Any vessel may moor at the quay.
Tenants must not keep animals in a flat. A tenant may keep a cat in a flat.
Clerks must not erase ledgers. Clerks may wipe old ledgers.
Every guest must pay the levy. Guests who are monks are exempt from the levy.
Every guest must wear a sash. Sashes are optional for monks.
Every guest must pay a deposit. Monks may stay without paying a deposit.
Clerks must keep ledgers for at least 2 years. Clerks must destroy ledgers once they are 6 months old.
Clerks must preserve the ledger. Clerks may delete the ledger.
Claims must be filed within 7 days of the loss. Claims may be filed up to 14 days after the loss.
A guest may keep no more than 2 geese. A monk may keep up to 3 geese.
Carts must not exceed 5 mph in the yard. Carts may travel at 9 mph in the yard.
Stew must not be reheated more than once. Beef stew may be reheated a second time.
Fish may be gutted only in the scullery. Fish may be gutted in the hall.
Geese are not allowed in the hall. Guests may bring geese into the yard or feed geese in the hall.
The gong must not sound. The porter must sound the gong.
While the gate is open, the lamp must remain switched off. The lamp may stay on.
"Quiet hours" are the hours from 10 pm to 7 am. Guests must not sing during quiet hours. Guests may sing until 11 pm.
The precinct comprises the yard and the cloister. Guests must not smoke in the precinct. Guests may smoke in the yard.
""")
def test_rules_that_cannot_both_be_met(text):
    (clash,) = clashes(text)
    assert text.endswith(clash.premises[1].text)


@pairs("""
Wardens may ring the bell. Novices may not ring the bell. No warden is a novice.
Senior monks may ring the bell. Junior monks may not ring the bell.
Major releases may rename fields. Minor releases may not rename fields.
You must pay the toll unless you live on the north bank. North-bank tenants need not pay the toll.
Guests may smoke. Guests must not smoke in the hall.
Wardens may ring the bell. Novices are not wardens, and they may not ring the bell.
The lamp must remain switched off. The pump may be enabled.
Guests must not eat or drink in the library. Guests may eat in the hall.
Clerks must keep ledgers for at least 2 years. Clerks must keep ledgers for at least 3 years.
Clerks must keep ledgers for at least 2 years. Clerks must destroy receipts after 6 months.
Guests must not keep a dog without consent. Guests may keep a dog with consent.
Every guest must pay the levy, except monks. Monks are exempt from the levy.
Every guest must pay the levy. However, monks are exempt from the levy.
Monks are exempt from the levy. All other guests must pay the levy.
Only wardens may publish a notice. The abbot must publish the accounts.
Guests must report a fire to the porter. The porter may close the hall without notice.
Fish may be gutted only in the scullery. Fish may be gutted in the scullery.
""")
def test_rules_that_can(text):
    assert clashes(text) == []


def test_a_clause_that_gives_way_to_another_is_no_clash():
    rules = "3.1 {}uests must not keep dogs.\n\n3.2 Guests must be quiet.\n\n3.3 Blind guests may keep dogs."
    assert clashes(rules.format("Subject to clause 3.3, g")) == []
    assert len(clashes(rules.format("Subject to clause 3.2, g"))) == 1


def test_the_case_and_the_rule_that_leads_to_it():
    (clash,) = clashes(
        "A member's account is blocked if the member owes more than £15.\n"
        "Members whose accounts are blocked may not borrow any item.\n"
        "Members who are teachers may borrow books even if they owe more than £15."
    )
    assert [premise.line for premise in clash.premises] == [2, 3, 1]
    assert [premise.line for premise in clash.through] == [1]
    assert clash.scenario == ("Someone is a member and is a teacher and owes more than 15 pounds sterling.",)


def test_a_clash_by_words_alone_says_so_and_needs_assumptions():
    proved, worded = "Wardens may ring the bell. Novices may not ring the bell.", "Clerks may wipe ledgers."
    assert clashes(proved, assumptions="ignore")[0].assumptions == ()
    assert [part.source for part in clashes(f"Clerks must not erase ledgers. {worded}")[0].assumptions] == ["same act"]
    assert clashes(f"Clerks must not erase ledgers. {worded}", assumptions="ignore") == []


def test_a_whole_group_comes_first_and_one_cause_once():
    found = clashes(
        "Wardens may ring the bell.\nNovices may not ring the bell.\n"
        "Every cook is a servant.\nCooks may wipe ledgers.\nServants must not erase ledgers.\n"
        "Deacons may ring the bell."
    )
    assert [[premise.line for premise in clash.premises] for clash in found] == [[4, 5, 3], [1, 2]]
    assert [premise.line for premise in found[1].also] == [6]


def test_an_idle_limit_and_an_unused_term():
    report = Theory(
        'A "novice" is a monk who is under 21.\nMonks must reply within 10 days.\nMonks must reply within 3 days.'
    ).check()
    assert {(suspect.kind, suspect.premises[0].line) for suspect in report.suspects} == {
        ("idle limit", 2),
        ("unused term", 1),
    }


@pytest.mark.parametrize(
    ("premises", "question", "conditional"),
    [
        ("Clerks must not erase ledgers. Ann is a clerk.", "Ann may wipe a ledger.", "contradicted"),
        ("No barge may moor without a permit. Otter is a barge.", "Otter may moor.", None),
        ("Guests may invite up to 4 friends. Ann is a guest.", "Ann may invite 5 friends.", "contradicted"),
        ("The Tenant must sweep the yard. Ann is a tenant.", "Ann must sweep the yard.", "entailed"),
        (
            "A novice is a monk who is under 21. Novices must fast. Bo is a monk. Bo is 19 years old.",
            "Bo must fast.",
            "entailed",
        ),
    ],
)
def test_a_question_in_other_words_is_only_conditional(premises, question, conditional):
    answer = Theory(premises, method="exact").ask(question)
    assert (answer.verdict, answer.conditional) == ("open", conditional)


def test_rival_limits_on_a_count_are_no_pigeonhole_problem():
    theory = Theory(
        "Every driver who has more than 30 points must retire. Ann is a driver. Ann has 35 points. "
        "The mayor is Bo. Cy is a driver.",
        timeout=20,
    )
    assert theory.verdict("Ann must retire.") == "entailed"
