"""Exit statuses and output where the streams are not a willing terminal."""

import os
import subprocess
import sys

import pytest

from reasoner import __main__, cli

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a POSIX shell and /dev/full")
COMMAND = [sys.executable, "-m", "reasoner"]


def shell(line, **options):
    return subprocess.run(["sh", "-c", f'"$@" {line}', "sh", *COMMAND], capture_output=True, check=False, **options)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["check", "birds", "access"], 1),
        (["ask", "access", "Jo sings."], 1),
        (["check", "birds"], 0),
        (["batch", "-"], 0),
    ],
)
def test_the_status_does_not_depend_on_who_reads_the_output(arguments, status):
    reading, writing = os.pipe()
    os.close(reading)
    problem = b'{"premises": "Jo sings.", "hypothesis": "Jo sings."}'
    done = subprocess.run([*COMMAND, *arguments], input=problem, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (done.returncode, done.stderr) == (status, b"")


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("check birds >/dev/full", 2, b"error: cannot write the output: No space left on device\n"),
        ("check birds >&-", 2, b"error: cannot write the output: standard output is closed\n"),
        ("check - <&-", 2, b"error: cannot read standard input: it is closed\n"),
        ("check missing 2>&-", 2, b""),
        ("check missing 2>/dev/full", 2, b""),
        ("check birds >/dev/full 2>&1", 2, b""),
    ],
)
def test_streams_that_fail(line, status, message):
    done = shell(line)
    assert (done.returncode, done.stdout, done.stderr) == (status, b"", message)


def test_a_batch_needs_no_standard_error():
    done = shell("batch - 2>&-", input=b"premise,hypothesis,label\nJo sings.,Jo sings.,yes")
    assert (done.returncode, done.stdout.count(b"\n")) == (0, 1)


def test_a_table_is_utf8_on_any_console():
    table = "premise,hypothesis\nŁukasz sings.,Łukasz sings.".encode()
    done = shell("batch - --csv", input=table, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Łukasz sings.,Łukasz sings.,,entailed" in done.stdout.decode()


def test_a_crash_is_not_exit_1(monkeypatch, capsys):
    monkeypatch.setattr(cli, "main", lambda: 1 / 0)
    monkeypatch.setattr(__main__.gc, "set_threshold", lambda *_: None)
    monkeypatch.setattr(__main__.gc, "freeze", lambda: None)
    assert __main__.main() == 4
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_a_failed_write_leaves_the_old_picture(tmp_path):
    import resource

    assert shell("draw birds a.svg", cwd=tmp_path).returncode == 0
    before = (tmp_path / "a.svg").read_bytes()
    done = shell(
        "draw access a.svg", cwd=tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))
    )
    assert (done.returncode, done.stderr) == (2, b"error: cannot write a.svg: File too large\n")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]
