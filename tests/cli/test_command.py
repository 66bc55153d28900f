import csv
import gzip
import json
import os
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from reasoner import BadInput, Theory
from reasoner.cli import main

BATCHES = {
    "json lines": '{"id": "7", "premises": ["Jo sings, dances and paints."], "hypothesis": "Jo sings.", "label": "entailment"}\n\n',
    "snli": '{"pairID": "7", "sentence1": "Jo sings, dances and paints.", "sentence2": "Jo sings.", "gold_label": "entailment"}',
    "snli table": 'gold_label\tsentence1\tsentence2\tpairID\nentailment\t"Jo sings, dances and paints.\tJo sings.\t7\n',
    "sick": "pair_ID\tsentence_A\tsentence_B\tentailment_judgment\n7\tJo sings, dances and paints\tJo sings\tENTAILMENT\n",
    "csv": 'id,premise,hypothesis,label\r\n7,"Jo sings, dances and paints.",Jo sings.,yes\r\n',
    "spreadsheet": "My problems;;;\n;;;\nID;Premises;Hypothesis;Label\n;;;\n7;Jo sings, dances and paints.;Jo sings.;Entailment\n",
    "fracas": '<?xml version="1.0"?><p><problem id="7" fracas_answer="yes"><p>\n Jo sings, dances\n and paints.</p>'
    "<q>Does Jo sing?</q></problem></p>",
}


@pytest.fixture
def run(capsys, tmp_path):
    def run(command, content, *arguments):
        path = tmp_path / "input"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return main([command, str(path), *arguments]), *capsys.readouterr()

    return run


def test_ask(run):
    status, out, _ = run(
        "ask", "Most poets sing. Jo is a poet.", "Jo sings.", "Jo is a poet.", "How many poets sing?", "--json"
    )
    first, second, third = map(json.loads, out.splitlines())
    assert (status, first["verdict"], first["method"], round(first["prior"], 3)) == (0, "open", "sample", 0.131)
    assert (second["verdict"], second["probability"], second["error"]) == ("entailed", 1.0, 0.0)
    assert (third["low"], third["high"]) == ("1/2", "1")


def test_exit_statuses(run):
    idle = "No cat barks. Every cat that barks is loud."
    assert [run("check", idle)[0], run("check", idle, "--strict")[0]] == [0, 1]
    assert [run("check", "Jo sings. No one sings.")[0], run("ask", "Jo sings. No one sings.", "Jo hums.")[0]] == [1, 1]
    assert run("check", "Jo sings.", "--timeout", "1e-9")[0] == 3
    status, out, err = run("ask", "Jo sings.\nEvery every.", "Jo sings.")
    assert (status, out) == (2, "")
    assert "error: line 2: " in err


def test_settings_are_flags(run):
    assert "entailed" in run("ask", "Birds fly. Jo is a bird.", "Jo flies.", "--threshold", "generic=1")[1]
    assert "entailed" in run("ask", "Most birds fly.", "More than 85% of birds fly.", "--preset", "paper")[1]
    assert "0.333, exact" in run("ask", "Jo sings.", "Bo hums.", "--prior", "uniform", "--dimensions", "1")[1]


@pytest.mark.parametrize(
    "settings",
    [
        {"precision": 0},
        {"seed": -1},
        {"dimensions": 2.0},
        {"timeout": float("nan")},
        {"colour": 1},
        {"preset": "x"},
        {"thresholds": {"most": 2}},
        {"thresholds": {"mots": 0.5}},
        {"thresholds": 3},
        {"lexicon": {"big": "huge"}},
    ],
)
def test_bad_settings(settings):
    with pytest.raises(BadInput):
        Theory("Jo sings.", **settings)


@pytest.mark.parametrize("arguments", [["read"], ["check"], ["export"], ["export", "--unread", "skip"]])
def test_text_cannot_steer_the_terminal(run, arguments):
    _, out, err = run(arguments[0], "Jo \x1b[2J sings.", *arguments[1:])
    assert "[2J" in out + err
    assert "\x1b" not in out + err


@pytest.mark.parametrize("pack", [str.encode, lambda text: gzip.compress(text.encode("utf-8-sig"))])
@pytest.mark.parametrize("kind", BATCHES)
def test_batch_formats(run, kind, pack):
    status, out, err = run("batch", pack(BATCHES[kind]))
    assert (status, json.loads(out)["id"], json.loads(out)["verdict"]) == (0, "7", "entailed")
    assert "accuracy 1.000 (1 of 1" in err


def test_a_batch_goes_on_after_bad_problems(run):
    clash = {"id": "a", "premises": ["Bo hums.", " Jo sings. Jo hums.", "No one sings."], "hypothesis": "Jo hums."}
    lines = [
        json.dumps(clash),
        "{broken",
        "3",
        '{"premises": ["Of of."], "hypothesis": "Jo hums."}',
        '{"premises": []}',
    ]
    status, out, _ = run("batch", "\n".join([*lines, '{"premises": [], "hypothesis": "Jo hums."}']))
    results = list(map(json.loads, out.splitlines()))
    assert (status, [result["verdict"] for result in results]) == (0, ["inconsistent", *["unreadable"] * 4, "open"])
    assert results[0]["conflict"] == clash["premises"][1:]
    assert "line 2" in results[1]["message"]


def test_the_sampler_works_with_nowhere_to_keep_its_cache(tmp_path):
    (tmp_path / "file").touch()
    nowhere = {"NUMBA_CACHE_DIR": str(tmp_path / "file" / "x")}  # a folder that cannot be made
    command = [sys.executable, "-m", "reasoner", "ask", "musicians", "John reads music."]
    done = subprocess.run(command, env=os.environ | nowhere, capture_output=True, text=True, check=True)
    assert "compiling" in done.stderr
    assert "probability 0.7" in done.stdout


def test_check_loads_neither_numba_nor_sympy():
    code = "import sys, reasoner.cli as c; c.main(['check', 'birds']); sys.exit(len({'numba', 'sympy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    "premises",
    [
        "Most poets sing.",
        "Everyone follows exactly one person. No one is followed by more than one person. Nobody follows Ann.",
    ],
    ids=["sampler", "z3"],
)
def test_ctrl_c(premises):
    first = json.dumps({"premises": ["Some poets sing."], "hypothesis": "Some poets sing."})
    endless = json.dumps({"premises": [premises], "hypothesis": "Jo sings."})
    command = [sys.executable, "-m", "reasoner", "batch", "-", "--precision", "1e-9", "--timeout", "600"]
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore it
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, preexec_fn=listen
    ) as process:
        process.stdin.write(f"{first}\n{endless}\n")
        process.stdin.close()
        process.stdout.readline()
        time.sleep(2)
        process.send_signal(signal.SIGINT)
        try:
            assert process.wait(60) == 130
        finally:
            process.kill()


def test_check_takes_several_files_and_says_where(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rules" / "base").mkdir(parents=True)
    (tmp_path / "rules" / "base" / "a.txt").write_text("include b.txt")
    (tmp_path / "rules" / "base" / "b.txt").write_text("\nNo poet sings.")
    (tmp_path / "rules" / "main.txt").write_text("include base/a.txt\nJo is a poet.\nJo sings.\nEvery poet sings.")
    (tmp_path / "fine.txt").write_text("Every poet sings.\nJo is a poet.\nJo sings.")
    assert main(["check", "rules/main.txt", "fine.txt", "--redundant"]) == 1
    out = capsys.readouterr().out.replace(os.sep, "/").splitlines()
    assert out[0] == "rules/main.txt: inconsistent: 2 conflicts"
    assert "rules/base/b.txt:2: note: a smallest repair drops: No poet sings." in out
    assert "rules/main.txt:4: error: conflict 2: Every poet sings." in out or "conflict 1: Every poet" in "".join(out)
    assert out[-1] == "fine.txt: 1 redundant; 3 of 3 sentences read"
    assert out[-5:-3] == ["fine.txt: consistent", "fine.txt:3: warning: redundant: Jo sings."]
    assert main(["check", "missing.txt", "fine.txt", "--json"]) == 2
    assert json.loads(capsys.readouterr().out)["file"] == "fine.txt"


def test_explain_consequences_export_and_draw(run, tmp_path):
    premises = "Every poet is an artist. Most artists sing. Jo is a poet."
    assert "each of which is needed" in run("ask", premises, "Jo is an artist.", "--explain")[1]
    assert json.loads(run("ask", premises, "Jo sings.", "--explain", "--json")[1])["explanation"]["counterexample"]
    assert json.loads(run("consequences", premises, "--about", "Jo", "--json")[1])["likely"][0]["text"] == "Jo sings."
    assert run("export", premises, "Jo sings.")[1].endswith("(check-sat)\n")
    for flags in ([], ["--worlds", "2"], ["--share", "How many poets sing?"]):
        assert run("draw", premises, str(tmp_path / "a.svg"), *flags)[0] == 0
        assert "poet" in (tmp_path / "a.svg").read_text()


def test_a_table_for_a_spreadsheet_runs_no_formula(run):
    out = run("batch", 'id,premise,hypothesis\n=1+1,"Jo sings,\ndances and hums.",Jo sings.\n2,@x,-y', "--csv")[1]
    first, second = csv.DictReader(out.splitlines(keepends=True))
    assert (first["id"], first["premises"], first["verdict"]) == ("'=1+1", "Jo sings,\ndances and hums.", "entailed")
    assert (second["premises"], second["hypothesis"], second["verdict"]) == ("'@x", "'-y", "unreadable")


@pytest.mark.parametrize(
    ("missing", "arguments", "extra"),
    [
        ("torch", ["generate", "A dog runs."], "generate"),
        ("spacy", ["train", "a", "b"], "generate"),
        ("spacy", ["evaluate", "a"], "generate"),
        ("matplotlib", ["draw", "birds", "a.svg"], "pictures"),
        ("distributed", ["batch", "-", "--scheduler", "127.0.0.1:1"], "dask"),
    ],
)
def test_a_missing_extra_gives_one_line(missing, arguments, extra):
    code = f"import sys; sys.modules[{missing!r}] = None; from reasoner.cli import main; sys.exit(main({arguments}))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert f'pip install ".[{extra}]"' in done.stderr


def test_a_table_keeps_the_users_columns(run):
    table = "premise,premise 2,hypothesis,label,who,error,=x,who\nNo poet sings,Bo is a poet,Bo sings.,perhaps,Al,-0.5,=1,Mo\n"
    _, out, err = run("batch", table, "--csv")
    header, row = csv.reader(out.splitlines(keepends=True))
    assert (row[1], row[3:5]) == ("No poet sings\nBo is a poet", ["perhaps", "contradicted"])
    assert header[9:] == ["premise", "premise 2", "who", "error (given)", "'=x", "who"]
    assert row[9:] == ["No poet sings", "Bo is a poet", "Al", "-0.5", "'=1", "Mo"]
    assert "no part in the verdicts: 'who', 'error', '=x'" in err


def test_and_fields_that_only_later_records_have(run):
    problem = {"premises": ["Jo sings."], "hypothesis": "Jo sings."}
    out = run("batch", f"{json.dumps(problem)}\n{json.dumps(problem | {'tags': ['é']})}", "--csv")[1]
    assert [row["tags"] for row in csv.DictReader(out.splitlines())] == ["", '["é"]']


def test_every_label_is_scored_or_reported(run):
    labels = ["True", "Uncertain", 0, False, -1, "perhaps", "perhaps", None]
    lines = (json.dumps({"premises": "Jo sings.", "conclusion": "Jo sings.", "label": label}) for label in labels)
    err = run("batch", "\n".join(lines))[2]
    assert "accuracy 0.500 (2 of 4 labelled problems; 3 more are not scored)" in err
    assert "'-1' (1), 'perhaps' (2)" in err
    assert "0, 1 and 2 are read as" in err


def test_what_is_not_read_is_reported_by_every_command(run, tmp_path):
    text = "Every poet sings.\n\n## Cooks\n\n- Bo\n- Al"
    for command, *arguments in (["ask", "Bo sings."], ["export"], ["draw", str(tmp_path / "a.svg")]):
        status, _, err = run(command, text, *arguments)
        assert status == 0
        assert "input:5: warning: a list item is not read: Bo" in err
    status, out, _ = run("check", text)
    assert status == 2
    assert "input:5: error: not read: Bo" in out
    assert json.loads(run("read", text, "--json")[1])["unread"][0]["line"] == 5
    assert run("read", text)[1].endswith("1 of 3 sentences read\n")


def test_an_undecided_hypothesis_leaves_the_other_answers(run):
    rules = "everyone follows exactly one person and no one is followed by more than one person"
    endless = f"If {rules} then someone follows Ann."
    status, out, err = run("ask", "Jo sings.", endless, "Jo sings.", "Jo hums.", "--timeout", "4", "--json")
    answers = [json.loads(line) for line in out.splitlines()]
    assert (status, [one["verdict"] for one in answers]) == (3, ["undecided", "entailed", "open"])
    assert answers[2]["probability"] is not None
    assert "timeout of 4 s" in err
