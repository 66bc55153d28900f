"""The command `reasoner`."""

import argparse
import json
import logging
import os
import re
import sys
from collections import Counter
from collections.abc import Sequence
from typing import Any, TextIO

from reasoner import files
from reasoner.errors import BadInput, Inconsistent, Undecided
from reasoner.results import Answer, Report
from reasoner.settings import PRESETS
from reasoner.theory import Theory

DONE, INCONSISTENT, BAD_INPUT, UNDECIDED = 0, 1, 2, 3
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def _show(text: object, stream: TextIO | None = None) -> None:
    """Users' text stays text: nothing in it can steer the terminal."""
    stream = stream or sys.stdout
    safe = _CONTROLS.sub("\ufffd", str(text))
    print(safe.encode(stream.encoding, "backslashreplace").decode(stream.encoding), file=stream, flush=True)


def _pair(text: str) -> tuple[str, str]:
    word, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} needs the form WORD=VALUE")
    return word.strip(), value.strip()


def _parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    add = shared.add_argument_group("settings").add_argument
    add("--precision", type=float, help="sample until the standard error is at most this (0.005)")
    add("--seed", type=int, help="the same seed gives the same output (0)")
    add("--method", choices=("auto", "exact", "sample"), help="for open questions (auto)")
    add("--dimensions", type=int, help="of the boxes (2)")
    add("--prior", choices=("beta", "uniform"), help="on the boxes (beta)")
    add("--nested", action=argparse.BooleanOptionalAction, help='draw A inside B for "every A is a B" (yes)')
    add("--threshold", dest="thresholds", type=_pair, action="append", metavar="WORD=SHARE", help="as in most=0.9")
    add("--word", dest="lexicon", type=_pair, action="append", metavar="WORD=CLASS", help="as in punctual=gradable")
    add("--preset", choices=PRESETS, help="the thresholds of the box paper's authors, not nested")
    add("--timeout", type=float, help="seconds for each question or check (60)")

    parser = argparse.ArgumentParser(prog="reasoner", description="Reason with English premises.")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, parents=[shared], help=summary, description=summary)
        subparser.add_argument(
            "file", metavar="FILE", help="premises: a file, - for standard input, or a shipped theory"
        )
        subparser.add_argument("--json", action="store_true", help="print JSON")
        return subparser

    ask = command("ask", "say whether a hypothesis follows, and how probable it is")
    ask.add_argument(
        "questions", nargs="+", metavar="HYPOTHESIS", help='a sentence, or a question such as "How many ...?"'
    )
    check = command("check", "say whether the premises can all be true, and which ones clash")
    check.add_argument("--strict", action="store_true", help="exit with 1 if anything is suspect")
    command("read", "show how each sentence was understood")
    batch = commands.add_parser("batch", parents=[shared], help="solve a file of problems, one JSON line each")
    batch.add_argument(
        "file", metavar="PROBLEMS", help="JSON Lines, FraCaS XML, CSV or tab-separated; - for standard input"
    )
    batch.add_argument("--jobs", type=int, default=1, help="processes to solve problems in (1)")
    batch.add_argument("--scheduler", metavar="ADDRESS", help="solve them on the Dask cluster with this scheduler")
    return parser


def _ask(theory: Theory, questions: list[str], as_json: bool) -> int:
    for answer in theory.respond(questions):
        if as_json:
            prior = {"prior": answer.prior} if isinstance(answer, Answer) else {}
            _show(json.dumps({"question": answer.question, **answer.to_json(), **prior, "notes": answer.notes}))
        else:
            _show(answer)
    return DONE


def _report(report: Report, as_json: bool, strict: bool = False) -> int:
    _show(json.dumps(report.to_json()) if as_json else report)
    return DONE if report.consistent and not (strict and report.suspects) else INCONSISTENT


def _read(theory: Theory, as_json: bool) -> int:
    if as_json:
        headings = [{"text": line.text, "line": line.number} for line in theory.headings]
        _show(json.dumps({"readings": [reading.to_json() for reading in theory.readings], "headings": headings}))
    else:
        headings_shown = [f"line {line.number}: {line.text}\n  a heading, not a premise" for line in theory.headings]
        _show("\n".join([*headings_shown, *map(str, theory.readings)]))
    return DONE


def _batch(path: str, jobs: int, scheduler: str | None, **settings: Any) -> int:
    from tqdm import tqdm

    from reasoner import batches, problems, workers

    pairs: Counter[tuple[str, str]] = Counter()
    with workers.executor_for(jobs, scheduler) as executor:
        results = batches.labelled_results(problems.parse(files.read_lines(path)), executor, settings)
        for gold, result in tqdm(results, disable=None, unit=" problems", leave=False):
            with tqdm.external_write_mode():
                _show(json.dumps(result))
            if gold:
                pairs[gold, result["verdict"]] += 1
    if pairs:
        _show(batches.scorecard(pairs), sys.stderr)
    return DONE


def _run(
    command: str, file: str, json: bool = False, strict: bool = False, questions: Sequence[str] = (), **settings: Any
) -> int:
    settings |= {name: dict(settings[name]) for name in ("thresholds", "lexicon") if name in settings}
    if command == "batch":
        return _batch(file, **settings)
    theory = Theory.from_file(file, **settings)
    if command == "read":
        return _read(theory, json)
    try:
        return _ask(theory, list(questions), json) if command == "ask" else _report(theory.check(), json, strict)
    except Inconsistent as error:
        return _report(Report(False, error.conflict, [], tuple(error.notes)), json)


def main(arguments: Sequence[str] | None = None) -> int:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("reasoner").setLevel(logging.INFO)
    try:
        return _run(**vars(_parser().parse_args(arguments)))
    except (BadInput, Undecided) as error:
        _show(f"{'undecided' if isinstance(error, Undecided) else 'error'}: {error}", sys.stderr)
        return UNDECIDED if isinstance(error, Undecided) else BAD_INPUT
    except BrokenPipeError:  # the reader of our output has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return DONE
