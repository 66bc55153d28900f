"""Lists, head counts and breaches, against plain Python over the same rows."""

import random
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from reasoner import BadInput, Theory, Unreadable
from reasoner.cli import main

RULES = [
    "Every engineer is an employee.",
    "Every intern is an employee.",
    "Every engineer who earns more than $50000 owns a badge.",
    "Everyone who owns a badge may enter the vault.",
    "No intern may enter the vault.",
    "Every engineer is a welder or a fitter.",
    "Every welder is an artisan.",
    "Every fitter is an artisan.",
    "Everyone who manages an intern is a mentor.",
]
TEMPLATE = "{name} is a {job}. {name} earns ${pay}. {boss} manages {name}. {name} works in {team}."


def table(size):
    draw, names = random.Random(size), [f"P{at}" for at in range(size)]
    return [
        {
            "name": name,
            "job": ("engineer", "intern")[at % 3 == 1],
            "pay": draw.randrange(10, 100) * 1000,
            "boss": draw.choice(names[:at]) if at else "",
            "team": draw.choice(["Sales", "Research"]),
        }
        for at, name in enumerate(names)
    ]


@pytest.fixture(scope="module", params=[6, 300])
def rows(request):
    return table(request.param)


def named(rows, test):
    return [row["name"] for row in rows if test(row)]


def test_who(rows):
    theory = Theory(RULES, method="exact").with_facts(rows, TEMPLATE)
    found = theory.who("may enter the vault")
    assert found.yes == named(rows, lambda row: row["job"] == "engineer" and row["pay"] > 50000)
    assert found.no == named(rows, lambda row: row["job"] == "intern")
    assert len(found.yes + found.no + found.open) == len(rows) + 2
    assert theory.who("are artisans").yes == named(rows, lambda row: row["job"] == "engineer")
    assert theory.who("is a welder").yes == []
    assert theory.who("Who does P0 manage?").yes == named(rows, lambda row: row["boss"] == "P0")
    mentors, bosses = theory.who("Which engineers are mentors?"), {r["boss"] for r in rows if r["job"] == "intern"}
    assert mentors.yes == named(rows, lambda row: row["job"] == "engineer" and row["name"] in bosses)
    assert mentors.open == named(rows, lambda row: row["job"] == "engineer" and row["name"] not in bosses)
    with ThreadPoolExecutor(3) as threads:
        asked = threads.map(theory.verdict, [f"{row['name']} may enter the vault." for row in rows[:20]])
    labels = {"entailed": found.yes, "contradicted": found.no, "open": found.open}
    assert all(row["name"] in labels[verdict] for row, verdict in zip(rows, asked, strict=False))


def test_a_closed_table(rows):
    in_sales = named(rows, lambda row: row["team"] == "Sales")
    still_open = Theory(RULES, method="exact").with_facts(rows, TEMPLATE).share("employees", "work in Sales")
    assert (still_open.fewest, still_open.most, still_open.count) == (len(in_sales), None, None)
    theory = Theory([*RULES, "There are no other employees."]).with_facts(rows, TEMPLATE, closed=True)
    found = theory.share("employees", "work in Sales")
    assert (found.count, found.low, found.high) == (len(in_sales), *[Fraction(len(in_sales), len(rows))] * 2)
    assert theory.respond(["How many employees are there?"])[0].count == len(rows)
    assert not theory.who("manages an intern").open
    expected = {
        f"At most {len(in_sales)} employees work in Sales.": "entailed",
        f"Fewer than {len(in_sales)} employees work in Sales.": "contradicted",
        "Most employees are engineers.": "entailed",
        "Every employee earns less than $100000.": "entailed",
        "Zed is an employee.": "contradicted",
        "Every engineer is a welder.": "open",
    }
    assert {question: theory.verdict(question) for question in expected} == expected


def test_every_row_that_breaks_a_rule_is_listed(rows):
    rules = ["No intern earns more than $20000.", "Nobody manages more than one employee."]
    report = Theory([*rules, *RULES]).with_facts([*rows, rows[0] | {"pay": 1}], TEMPLATE).check()
    by_rule = {breach.rule and breach.rule.text: breach.cases for breach in report.breaches}
    lines = {rule: [{fact.line for fact in case} for case in cases] for rule, cases in by_rule.items()}
    numbered = list(enumerate(rows, 1))
    assert lines[rules[0]] == [{at} for at, row in numbered if row["job"] == "intern" and row["pay"] > 20000]
    teams = [{at for at, row in numbered if row["boss"] == boss["name"]} for boss in rows]
    managed = [sorted(fact.line for fact in case if "boss" in fact.columns) for case in by_rule[rules[1]]]
    assert sorted(managed) == sorted(sorted(team) for team in teams if len(team) > 1)
    assert lines[None] == [{1, len(rows) + 1}]
    assert all(any(premise.columns for premise in conflict) for conflict in report.conflicts)
    assert len(report.to_json()["breaches"]) == 3


def test_a_large_table_has_proofs_assumptions_and_probabilities():
    rules = [*RULES, "Engineers work hard.", "Every dog barks.", "Rex is a bulldog."]
    theory = Theory(rules).with_facts(table(300), TEMPLATE)
    proof = theory.ask("P0 is a mentor.").explain().proof
    assert [premise.line for premise in proof if not premise.columns] == [9] and len(proof) == 3
    answer = theory.ask("Rex barks.")
    assert (answer.verdict, answer.conditional) == ("open", "entailed") and 0.5 < answer.probability < 1
    assert any("too many facts" in note for note in answer.explain().notes)
    assert theory.who("works hard").yes == []
    accepting = Theory(rules, assumptions="accept").with_facts(table(300), TEMPLATE)
    assert accepting.who("barks").yes == ["Rex"]
    assert accepting.who("works hard").yes == named(table(300), lambda row: row["job"] == "engineer")


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        ("Ann is a cook. There are no other cooks.", "Bo is a cook.", "contradicted"),
        ("Ann is a chef. Every chef is a cook. Bo is a cook. There are no other cooks.", "Ann is a cook.", "entailed"),
        ("Ann is a cook. Ann sings. There are no other cooks.", "Every cook sings.", "entailed"),
        ("Ann is a cook. There are no other cooks.", "There are no cooks.", "contradicted"),
        ("Ann manages Bo. Cy manages Di. Nobody else manages anyone.", "Ann manages Di.", "contradicted"),
        ("Ann manages Bo. Ann manages nobody else.", "Ann manages Di.", "contradicted"),
        ("Ann manages Bo. Ann manages nobody else.", "Cy manages Di.", "open"),
        ("Ann sings. Nobody else sings.", "Bo sings.", "contradicted"),
    ],
)
def test_no_others(text, question, expected):
    assert Theory(text).verdict(question) == expected


def test_other_looks_back():
    assert len(Theory("Ann sings. Nobody else sings. Bo sings.").check().conflict) == 2


def test_a_list_is_no_verdict():
    with pytest.raises(BadInput, match=r"who\(\)"):
        Theory("Ann sings.").ask("Who sings?")
    with pytest.raises(Unreadable, match="Which engineers"):
        Theory("Ann sings.").who("the of")


def test_names_stay_text_in_a_spreadsheet_and_in_html(tmp_path, capsys):
    (tmp_path / "t.csv").write_text('name\n=1+1\n"<b>Lee, A"\n')
    (tmp_path / "t.txt").write_text("facts t.csv: {name} sings.")
    assert main(["ask", str(tmp_path / "t.txt"), "Who sings?", "Who dances?", "--csv"]) == 0
    assert capsys.readouterr().out == 'name,Who sings?,Who dances?\n\'=1+1,yes,open\n"<b>Lee, A",yes,open\n'
    assert "<b>" not in Theory.from_file(tmp_path / "t.txt").who("sings")._repr_html_()
