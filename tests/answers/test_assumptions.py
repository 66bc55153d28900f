import json
import re
from pathlib import Path

import pytest

from reasoner import BadInput, Theory, batch
from reasoner.cli import main
from reasoner.english.assumptions import RELIABILITIES

BULLDOG = "Rex is a bulldog. Every dog barks."
CASES = """
entailed | WordNet | Rex is a bulldog. Every dog barks. | Rex barks.
contradicted | WordNet | The door is open. | The door is shut.
entailed | WordNet | Jo is a smoker. | Jo smokes.
entailed | WordNet | Jo purchased a kayak. | Jo bought a kayak.
entailed | compound | Jo is a bus driver. | Jo is a driver.
entailed | relation | Oslo is north of Rome. | Rome is south of Oslo.
entailed | relation | Oslo is in Norway. Norway is in Europe. | Oslo is in Europe.
entailed | relation | Jo sold a kayak to Bo. | Bo bought a kayak from Jo.
entailed | spelling | Jo is a violinst. Every violinist sings. | Jo sings.
entailed | adjunct | Jo must drive slowly. | Jo must drive.
entailed | adjective | Jo owns a nuclear plant. | Jo owns a plant that is nuclear.
entailed | tense | Jo is singing. | Jo sings.
entailed | same individual | Dr. Okoro sings. Tovi Okoro dances. | Tovi Okoro sings.
entailed | membership | Every cat that purrs is content. Tom purrs. | Tom is content.
entailed | generic | Birds fly. Penguins are birds. Penguins cannot fly. Chirp is a bird. | Chirp flies.
entailed | reading | Ann and Bo wrote five books. | Ann wrote five books.
entailed | rule | If the parcel is late, it is free. P1 is a parcel. P1 is late. | P1 is free.
contradicted | exclusive or | Jo is either a poet or a cook. Jo is a poet. | Jo is a cook.
contradicted | one scene | A man is sleeping. | A man is not sleeping.
entailed | synonym | Jo bought a shirt. | Jo bought clothes.
entailed | compound | Jo bought a toy boat. | Jo bought a toy.
entailed | other reading | Jo saw a fort. The fort is in Peru. Jo built it. | Jo built a fort in Peru.
entailed | other reading | Jo ate a slice of bread. | Jo ate bread.
entailed | other reading | Jo likes dogs. Rex is a dog. | Jo likes Rex.
entailed | order | There are two cups: a mug and a bowl. The mug is to the left of the bowl. | The mug is the leftmost.
"""
CASES = [line.split(" | ") for line in CASES.strip().splitlines()]


@pytest.mark.parametrize(("expected", "source", "premises", "hypothesis"), CASES)
def test_each_source_under_each_setting(expected, source, premises, hypothesis):
    shown, accepted, ignored = (
        Theory(premises, method="exact", assumptions=setting).ask(hypothesis)
        for setting in ("show", "accept", "ignore")
    )
    assert (shown.verdict, shown.conditional) == ("open", expected)
    assert [one.source for one in shown.assumptions] == [source]
    assert (accepted.verdict, accepted.assumptions) == (expected, shown.assumptions)
    assert Theory(premises, assumptions="accept").verdict(hypothesis) == expected
    assert (ignored.verdict, ignored.conditional, ignored.assumptions) == ("open", None, ())


READ_BACK = {"WordNet", "compound", "relation", "spelling", "tense", "same individual", "membership"}


@pytest.mark.parametrize(
    ("expected", "source", "premises", "hypothesis"), [one for one in CASES if one[1] in READ_BACK]
)
def test_an_assumption_can_be_pasted_into_the_theory(expected, source, premises, hypothesis):
    (assumed,) = Theory(premises, method="exact").ask(hypothesis).assumptions
    assert Theory(f"{premises} {assumed.text}").verdict(hypothesis) == expected


@pytest.mark.parametrize(
    ("premises", "hypothesis"),
    [
        (f"{BULLDOG} No bulldog is a dog.", "Rex barks."),  # the text wins
        (
            "Quakers pray. Republicans do not pray. Nixon is a Quaker. Nixon is a Republican.",
            "Nixon prays.",
        ),  # both sides
        ("Jo is a sea lion.", "Jo is a lion."),
        ("Jo is an alleged thief.", "Jo is a thief."),
        ("Jo seeks a unicorn.", "There is a unicorn."),
        ("Jo is a zorbon. Every zorbun sings.", "Jo sings."),
        ("Every poet is a writer. Every writer is an artist. Every artist is a dreamer. Jo hums.", "Jo is a dreamer."),
        ("Jo is mowing.", "A black and white dog is running."),
    ],
)
def test_what_is_never_assumed(premises, hypothesis):
    assert Theory(premises, assumptions="accept").verdict(hypothesis) == "open"


def test_no_chain_passes_from_one_sense_of_a_word_to_another():
    def verdict(premises, hypothesis):
        return Theory(premises, assumptions="accept").verdict(hypothesis)

    assert verdict("Jo is a derrick.", "Jo is a crane.") == verdict("Jo is a crane.", "Jo is a bird.") == "entailed"
    assert verdict("Jo is a derrick. Every crane is noisy.", "Jo is a bird.") == "open"


def test_assumptions_weigh_in_the_probability():
    weighed, plain = (Theory(BULLDOG, assumptions=setting).ask("Rex barks.") for setting in ("show", "ignore"))
    doubt = 1 - RELIABILITIES["WordNet"]
    assert weighed.probability == pytest.approx(1 - doubt + doubt * plain.probability)
    assert weighed.error == pytest.approx(doubt * plain.error)
    generic, plain = (
        Theory("Birds fly. Jo is a bird.", assumptions=one).ask("Jo flies.") for one in ("show", "ignore")
    )
    assert generic.conditional and generic.probability == plain.probability


def test_the_manual_has_the_reliabilities_that_are_used():
    page = (Path(__file__).parents[2] / "docs" / "assumptions.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| ([\w ]+) \| .* \| \d+ \| \d+ \| (0\.\d+) \|$", page, re.MULTILINE)
    assert {source: float(figure) for source, figure in rows} == RELIABILITIES


def test_they_are_shown_everywhere(tmp_path, capsys):
    line = "Every bulldog is a dog.  (WordNet)"
    answer = Theory(BULLDOG).ask("Rex barks.")
    assert f"entailed if:\n  {line}" in str(answer)
    assert line in answer._repr_html_()
    assert line in str(answer.explain())
    proof = Theory(f"assumptions = accept\n{BULLDOG}").ask("Rex barks.").explain()
    assert len(proof.proof) == 2 and f"entailed, assuming:\n  {line}" in str(proof)
    (result,) = batch([{"premises": [BULLDOG], "hypothesis": "Rex barks."}])
    assert result["conditional"] == "entailed"
    assert result["assumptions"] == [{"text": "Every bulldog is a dog.", "source": "WordNet"}]
    (path := tmp_path / "dogs.txt").write_text(BULLDOG)
    main(["ask", str(path), "Rex barks.", "--json", "--assumptions", "accept"])
    assert json.loads(capsys.readouterr().out)["verdict"] == "entailed"
    (path := tmp_path / "dogs.csv").write_text(f"premises,hypothesis\n{BULLDOG},Rex barks.\n")
    main(["batch", str(path), "--csv"])
    assert "entailed if: Every bulldog is a dog." in capsys.readouterr().out


def test_a_bad_setting_is_refused():
    with pytest.raises(BadInput, match="show, accept or ignore"):
        Theory(assumptions="always")


def test_a_conflict_that_needs_an_assumption_is_a_clash(tmp_path, capsys):
    text = f"{BULLDOG}\nJo sings.\nRex does not bark."
    report = Theory(text).check()
    (clash,) = report.clashes
    assert report.consistent
    assert [one.text for one in clash.premises] == ["Rex is a bulldog.", "Every dog barks.", "Rex does not bark."]
    assert [one.text for one in clash.assumptions] == ["Every bulldog is a dog."]
    assert report.to_json()["clashes"][0]["assumptions"][0]["source"] == "WordNet"
    assert not Theory(text, assumptions="ignore").check().clashes
    (path := tmp_path / "dogs.txt").write_text(text)
    assert (main(["check", str(path)]), main(["check", str(path), "--strict"])) == (0, 1)
    assert "dogs.txt:3: warning: clash 1: Rex does not bark." in capsys.readouterr().out


def test_a_conflict_under_one_reading_is_a_clash():
    report = Theory("John met Bill and he smiled. Bill did not smile.").check()
    assert [[one.source for one in clash.assumptions] for clash in report.clashes] == [["reading"]]
    assert not Theory("John met Bill and he smiled.").check().clashes
