"""Theories in logic, and formulas among sentences."""

import pickle
import subprocess
import sys

import pytest

import reasoner
from reasoner import BadInput, Inconsistent, Theory, Unreadable, pictures
from reasoner.documents.theories import about_shipped, shipped
from reasoner.logic.notation.topics import without_topics

POETS = ["∀x (Poet(x) → Singer(x))", "∀x (Singer(x) → ¬Robot(x))", "Poet(ann)", "Robot(r2)", "Likes(bo, ann)"]


def logic(premises, **settings):
    return Theory(premises, language="logic", **settings)


@pytest.mark.parametrize(
    ("premises", "hypothesis", "verdict"),
    [
        (POETS, "¬Robot(ann)", "entailed"),
        (POETS, "Poet(r2)", "contradicted"),
        (POETS, "Poet(Ann)", "open"),
        (POETS, "∃x ∃y (Likes(x, y) ∧ Singer(y))?", "entailed"),
        (["∀x (P(x) → Q(x))"], "∃x P(x)", "open"),
        (["∀x (P(x) → Q(x))", "∀x (P(x) → ¬Q(x))"], "∃x P(x)", "contradicted"),
        (["share(x: P(x), Q(x)) ≥ 0.5"], "∃x P(x)", "open"),
        (["∀x P(x)"], "∃x P(x)", "entailed"),
        (["A → B", "¬B"], "A", "contradicted"),
        (["A"], "∀x A(x)", "open"),
        (["P(a)", "P(b)"], "count(x: P(x)) ≥ 2", "open"),
        (["P(a)", "P(b)", "a ≠ b"], "count(x: P(x)) ≥ 2", "entailed"),
        (["∀x (P(x) → x = a)", "P(b)"], "a = b", "entailed"),
        (["∃x ∀y R(x, y)"], "∀y ∃x R(x, y)", "entailed"),
        (["∀y ∃x R(x, y)"], "∃x ∀y R(x, y)", "open"),
        (["share(x: P(x), Q(x)) > 0.5", "share(x: P(x), S(x)) > 50%"], "∃x (Q(x) ∧ S(x))", "entailed"),
        (["age(a) = age(b) + 2", "age(b) ≥ 17"], "age(a) > 18", "entailed"),
        (["Bulldog(rex)", "∀x (Dog(x) → Barks(x))"], "Barks(rex)", "open"),
    ],
)
def test_verdicts(premises, hypothesis, verdict):
    assert logic(premises, assumptions="accept").verdict(hypothesis) == verdict


@pytest.mark.parametrize(
    ("sentences", "question", "formulas", "hypothesis"),
    [
        ([], "John is a musician.", [], "M(john)"),
        (
            ["Every violinist is a musician.", "John is a musician."],
            "John is a violinist.",
            ["∀x (V(x) → M(x))", "∃x V(x)", "M(john)"],
            "V(john)",
        ),
        (
            ["There is a 20% chance that it rains.", "If it rains, there is a 90% chance that the lawn is wet."],
            "It rains and the lawn is wet.",
            ["chance[Rain] = 0.2", "chance[Wet(lawn) given Rain] = 0.9"],
            "Rain ∧ Wet(lawn)",
        ),
    ],
)
def test_the_same_probability(sentences, question, formulas, hypothesis):
    exact = Theory(sentences, method="exact").ask(question).exact
    assert exact is not None
    assert logic(formulas, method="exact").ask(hypothesis).exact == exact


def test_a_chance_given_a_condition():
    theory = logic(["chance[Rain] = 0.2", "chance[Wet given Rain] = 0.9", "chance[Wet given ¬Rain] = 0.1"])
    assert theory.ask("chance[Rain given Wet]").probability == pytest.approx(0.18 / 0.26)


def test_a_conflict_is_minimal():
    theory = logic([*POETS, "Robot(ann)"])
    assert [premise.line for premise in theory.check().conflict] == [1, 2, 3, 6]
    with pytest.raises(Inconsistent):
        theory.ask("Poet(bo)")


def test_each_feature_answers_in_formulas():
    theory = logic(POETS, method="exact")
    assert [premise.line for premise in theory.ask("¬Robot(ann)").explain().proof] == [3, 1, 2]
    assert "bo" in str(theory.ask("Poet(bo)").explain().counterexample)
    assert theory.who("Poet(x)").groups == {"yes": ["ann"], "no": ["r2"], "open": ["bo"]}
    assert theory.who("∃x (Likes(y, x) ∧ Singer(x))").yes == ["bo"]
    assert theory.share("Poet(x)", "Robot(x)").high == 0
    assert ("Poet", "Singer") in theory.graph().edges
    proved = [found.text for found in theory.consequences().proved]
    assert {"Singer(ann)", "¬Poet(r2)", "∀x (Poet(x) → ¬Robot(x))"} <= set(proved)
    assert {str(theory.verdict(text)) for text in proved} == {"entailed"}
    assert pickle.loads(pickle.dumps(theory)).verdict("Singer(ann)") == "entailed"
    assert pickle.loads(pickle.dumps(theory.readings))[0].logic == POETS[0]
    with pytest.raises(BadInput, match="template is English"):
        theory.with_facts([{"name": "Cy"}], "{name} is a poet.")


def test_worlds_go_by_the_symbols():
    worlds = logic(POETS[:3]).sample(2)
    assert (set(worlds.boxes), set(worlds.points)) == ({"Poet", "Singer", "Robot"}, {"ann"})


def test_a_picture(tmp_path):
    pictures.inclusions(logic(POETS)).save(tmp_path / "poets.svg")
    assert all(label in (tmp_path / "poets.svg").read_text() for label in ("Poet", "ann", "Likes(x, ann)"))


def test_batch():
    problems = [{"premises": POETS, "hypothesis": text} for text in ("Singer(ann)", "Ann sings.")]
    assert [result["verdict"] for result in reasoner.batch(problems, language="logic")] == ["entailed", "unreadable"]


def test_a_file_in_logic(tmp_path):
    (tmp_path / "more.txt").write_text("Poet(ann)\n")
    (tmp_path / "main.txt").write_text(
        "# poets\nlanguage = logic\ninclude more.txt\n1. forall x (Poet(x) ->\n    a_b(x) | _c_(x))\n"
        "(2) ~a_b(ann)  # why not\n  & tall(ann) <2\n"
    )
    theory = Theory.from_file(tmp_path / "main.txt")
    assert [premise.place for premise in theory.premises] == ["line 1 of more.txt", "line 4", "line 6"]
    assert theory.verdict("_c_(ann)") == "entailed"


def test_files_of_two_languages(tmp_path):
    (tmp_path / "rules.txt").write_text("language = logic\n∀x (Poet(x) → Sings(x))\n")
    (tmp_path / "main.txt").write_text("include rules.txt\nAnn is a poet.\n<!--\nlanguage = logic\n-->\n")
    assert Theory.from_file(tmp_path / "main.txt").verdict("Ann sings.") == "entailed"
    with pytest.raises(BadInput, match="birds, which is in English"):
        Theory("language = logic\ninclude birds")
    with pytest.raises(BadInput, match="english or logic, not 'latin'"):
        Theory("Ann sings.", language="latin")
    assert len(Theory("Language = Latin\n\nAnn sings.", unread="skip").premises) == 1


def test_every_fault_is_reported_or_skipped():
    lines = ["Poet(ann", "Poet(bo)", "Bo sings."]
    with pytest.raises(Unreadable) as caught:
        logic(lines)
    assert [(fault.line, fault.offset) for fault in caught.value.misreadings] == [(1, 4), (3, 3)]
    assert [passage.line for passage in logic(lines, unread="skip").unread] == [1, 3]
    with pytest.raises(Unreadable) as caught:
        Theory(["Poet(ann", "Ann is is a."])
    assert [fault.line for fault in caught.value.misreadings] == [1, 2]


@pytest.mark.parametrize(
    ("lines", "hypothesis", "verdict"),
    [
        (["Ann admires Bo.", "∀x ∀y (admires(x, y) → admires(y, x))"], "Bo admires Ann.", "entailed"),
        (["Every cook must wear a hat.", "- Cook(ann)"], "∃y MustWear(Ann, y)", "entailed"),
        (["Ann is a poet.", "forall x (poet(x) -> sings(x))  # all do"], "Ann sings.", "entailed"),
        (["Poet(ann)", "Bo owns a cat.", "Cat(tom)", "It sings."], "Bo owns a cat that sings.", "entailed"),
        (["Bo owns a cat.", "It is black.", "happy(that_cat)"], "Bo owns a happy cat.", "entailed"),
        (["Ada is 180 cm tall.", "tall(Bo) = tall(Ada) + 0.1"], "Bo is 190 cm tall.", "entailed"),
        (["Ann is taller than Bo.", "Tall(bo)"], "Ann is not short.", "entailed"),
        (["Ann is a poet. Cook(bo)."], "Bo is a cook.", "entailed"),
        (["Ann is a poet.", "poet(Bo)"], "There are at least two poets.", "entailed"),
        (["Ann sings.", "Bo is a poet.", "Ann = Bo ∧ poet(Bo)"], "Bo sings.", "entailed"),
        (["Tovi Okoro is a poet.", "poet(Okoro)"], "There are at least two poets.", "open"),
        (["Tovi Okoro is a poet."], "poet(Okoro) → count(x: poet(x)) ≥ 2", "open"),
        (["Ann sings.", "∀x (unicorn(x) → sings(x))"], "There are unicorns.", "open"),
        (["Everyone sings.", "poet(Ann)", "Every car is red."], "Ann sings.", "entailed"),
        (["Everyone sings.", "poet(Ann)"], "Ann is a poet and every car is a car and Ann sings.", "entailed"),
        (["Ann sings.", "<!--", "¬sings(Ann)", "-->"], "sings(Ann)", "entailed"),
    ],
)
def test_a_formula_among_sentences(lines, hypothesis, verdict):
    answer = Theory("\n".join(lines), method="exact").ask(hypothesis)
    assert answer.verdict == verdict
    assert hypothesis in str(answer.explain())


def test_formulas_keep_their_places_and_meet_tables():
    theory = Theory("Ann is a cook.\n∀x (cook(x) → happy(x))\nBo is a poet.")
    assert [premise.line for premise in theory.premises] == [1, 2, 3]
    theory = theory.with_facts([{"name": "Cy Dale", "job": "cook"}], "{name} is a {job}.")
    assert theory.who("happy(x)").yes == theory.who("is happy").yes == ["Ann", "Cy Dale"]
    assert theory.verdict("happy(Cy_Dale)") == "entailed"
    theory = Theory("∀x (works_in(x, Oslo) → Nordic(x))").with_facts([{"a": "Cy", "b": "Oslo"}], "{a} works in {b}.")
    assert theory.verdict("Nordic(Cy)") == "entailed"


def test_a_word_that_no_sentence_has_is_flagged():
    theory = Theory(["Ann is a poet.", "∀x (pote(x) → poet(x))"])
    assert 'no sentence has a word "pote" with 1 argument' in theory.readings[1].flags


@pytest.mark.parametrize("line", ["Visitor(s)", "Annex(B)", "Settings → Privacy", "Employee(s) must wear a badge."])
def test_what_only_resembles_a_formula(line):
    theory = Theory(f"{line}\n\nAnn sings.", unread="skip")
    assert all("(" not in reading.meaning for reading in theory.readings)
    assert all("formula" not in passage.reason for passage in theory.unread)


@pytest.mark.parametrize("name", shipped())
def test_a_reading_is_the_same_as_a_line_of_its_text(name):
    theory = Theory.from_file(name)
    readings = [reading for reading in theory.readings if reading.logic and not reading.alternatives]
    both = Theory("\n".join([f"include {name}", *(reading.logic for reading in readings)]))
    again = both.premises[len(theory.premises) :]
    assert [without_topics(premise.formula) for premise in again] == [
        without_topics(reading.premise.formula) for reading in readings
    ]


@pytest.mark.parametrize("name", ["dreadbury", "heights", "knights", "musicians"])
def test_an_export_in_logic_has_the_same_verdicts(name):
    theory = Theory.from_file(name)
    questions = [(text, said) for text, said in about_shipped(name).questions if not text.startswith(("How", "Wh"))]
    assert questions
    for hypothesis, expected in questions:
        sides = (Theory(theory.export(hypothesis, holds=holds, format="logic")) for holds in (True, False))
        possible = [side.check().consistent for side in sides]
        assert possible == [not expected.startswith(verdict) for verdict in ("contradicted", "entailed")]


def test_an_adjective_is_a_predicate_until_it_is_compared():
    assert Theory("Ann is tall and Bo is short.").readings[0].logic == "tall(Ann) ∧ short(Bo)"
    assert Theory("Ann is tall. Bo is taller than Ann.").readings[0].logic == "tall(Ann) > high[tall]"


def test_alike_words_get_different_symbols():
    theory = Theory(["Ann is hit.", "Bo hit.", "Ann is a sea horse.", "Bo is a seahorse."])
    assert [reading.logic for reading in theory.readings] == ["hit(Ann)", "hit_2(Bo)", "sea_horse(Ann)", "seahorse(Bo)"]
    assert [theory.verdict(text) for text in ("hit(Bo)", "hit_2(Bo)", "seahorse(Ann)")] == ["open", "entailed", "open"]


def test_jupyter_gets_latex_and_the_sentence_stays_text():
    html = Theory("Every cake costs $5.").readings[0]._repr_html_()
    sentence, formula = html.split('<div style="margin-left:2em">')
    assert "<span>$</span>" in sentence
    assert formula.startswith(r"\(\forall x\, (\mathrm{cake}(x) \rightarrow ")


def test_english_does_without_the_parser():
    program = "import sys, reasoner; print(reasoner.Theory('Bo sings.').readings[0].logic, 'lark' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "sings(Bo) False\n"
