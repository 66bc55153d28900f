"""The commands and their arguments. Each command is the function of its name in the module given here."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from collections.abc import Callable
from typing import Any

from reasoner.settings import ASSUMPTIONS, PRESETS, UNREAD

_FILE = "premises: a file, - for standard input, or a shipped theory"
_PAIRS = "labelled pairs, as SNLI is published or in any format that batch reads"
_Command = Callable[..., Callable[..., Any]]  # adds a command, and gives the function that adds its arguments


def _pair(text: str) -> tuple[str, str]:
    word, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"{text!r} needs the form WORD=VALUE")
    return word.strip(), value.strip()


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) > 0):
        raise ArgumentTypeError(f"{text!r} is not a whole number, 1 or more")
    return int(text)


def _settings() -> ArgumentParser:
    shared = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    add = shared.add_argument_group("settings").add_argument
    add("--precision", type=float, help="sample until the standard error is at most this (0.005)")
    add("--seed", type=int, help="the same seed gives the same output (0)")
    add("--method", choices=("auto", "exact", "sample"), help="for open questions (auto)")
    add("--dimensions", type=int, help="of the boxes (2)")
    add("--prior", choices=("beta", "uniform"), help="on the boxes (beta)")
    add("--nested", action=BooleanOptionalAction, help='draw A inside B for "every A is a B" (yes)')
    add("--threshold", dest="thresholds", type=_pair, action="append", metavar="WORD=SHARE", help="as in most=0.9")
    add("--word", dest="lexicon", type=_pair, action="append", metavar="WORD=CLASS", help="as in punctual=gradable")
    add("--assumptions", choices=ASSUMPTIONS, help="what to do with a verdict that needs one (show)")
    add("--unread", choices=UNREAD, help="what to do with a sentence that cannot be read (error; check and read go on)")
    add("--language", choices=("english", "logic"), help="of the premises and questions (english)")
    add("--preset", choices=PRESETS, help="the thresholds of the box paper's authors, not nested")
    add("--timeout", type=float, help="seconds for each question or check (60)")
    return shared


def parser() -> ArgumentParser:
    whole = ArgumentParser(prog="reasoner", description="Reason with English premises.")
    commands, shared = whole.add_subparsers(dest="command", required=True, metavar="COMMAND"), _settings()

    def command(
        module: str, name: str, summary: str, *, settings: bool = True, json: bool = True
    ) -> Callable[..., Any]:
        subparser = commands.add_parser(name, parents=[shared] * settings, help=summary, description=summary)
        subparser.set_defaults(module=module)
        if json:
            subparser.add_argument("--json", dest="as_json", action="store_true", help="print JSON")
        return subparser.add_argument

    _reasoning(command)
    _generating(command)
    return whole


def _reasoning(command: _Command) -> None:
    add = command("asking", "ask", "say whether a hypothesis follows, and how probable it is")
    add("file", metavar="FILE", help=_FILE)
    add(
        "questions",
        nargs="+",
        metavar="HYPOTHESIS",
        help='a sentence, or a question such as "How many ...?" or "Who ...?"',
    )
    add("--csv", dest="as_csv", action="store_true", help='print the answers to "Who ...?" as a table')
    add("--explain", action="store_true", help="show the proof, or a counterexample and what moves the probability")

    add = command("checking", "check", "say whether the premises can all be true, and which ones clash")
    add("paths", nargs="+", metavar="FILE", help=f"{_FILE}; each is checked on its own")
    add("--strict", action="store_true", help="exit with 1 if anything clashes, or is suspect or redundant")
    add("--redundant", action="store_true", help="list the premises that the others entail")
    add("--limit", type=_count, default=20, help="conflicts to list (20)")
    add("--format", dest="form", choices=("text", "sarif"), default="text", help="sarif is for code review tools")
    add("--explain", action="store_true", help="show the steps that lead to each conflict and clash")
    add("--html", metavar="REPORT", help="also write the document with its findings as one web page")

    add = command("verifying", "verify", "check each conclusion of an argument against what stands before it")
    add("file", metavar="FILE", help='the argument, with "therefore", "so" or "hence" before its conclusions; or -')
    add("--explain", action="store_true", help="show the steps of each proof")

    add = command("reading", "read", "show how each sentence was understood")
    add("file", metavar="FILE", help=_FILE)
    add(
        "--logic",
        dest="logic",
        nargs="?",
        const="text",
        choices=("text", "latex"),
        default=SUPPRESS,
        help="show each reading as a first-order formula (text)",
    )

    add = command("asking", "consequences", "list what follows from the premises, and what they make likely")
    add("file", metavar="FILE", help=_FILE)
    add("--about", metavar="NAME_OR_CLASS", help='as in John, or "poets who sing"')
    add("-n", "--limit", type=_count, default=20, help="statements of each kind (20)")

    add = command("comparing", "compare", "say what changes in meaning between two versions of a text")
    add("old", metavar="OLD", help=_FILE)
    add("new", metavar="NEW", help="the newer version")

    add = command("batching", "batch", "solve a file of problems, one JSON line each", json=False)
    add("file", metavar="PROBLEMS", help="JSON Lines, FraCaS XML, CSV or tab-separated; - for standard input")
    add("--csv", dest="as_csv", action="store_true", help="print a table for a spreadsheet instead")
    add("--jobs", type=int, default=1, help="processes to solve problems in (1)")
    add("--scheduler", metavar="ADDRESS", help="solve them on the Dask cluster with this scheduler")

    add = command("asking", "draw", "draw the inclusion graph, sampled worlds or a share", json=False)
    add("file", metavar="FILE", help=_FILE)
    add("output", metavar="PICTURE", help="a .svg or .png file to write")
    add("--worlds", type=_count, nargs="?", const=1, metavar="N", help="draw N sampled worlds (1)")
    add("--share", metavar="QUESTION", help='draw the answer to "How many ...?"')

    add = command("reading", "export", "write the premises as SMT-LIB 2 or TPTP", json=False)
    add("file", metavar="FILE", help=_FILE)
    add("hypothesis", nargs="?", metavar="HYPOTHESIS", help="add its denial, so that unsat means entailed")
    add("--holds", action="store_true", help="add the hypothesis itself, so that unsat means contradicted")
    add("--format", dest="form", choices=("smtlib", "tptp"), default=SUPPRESS, help="of the output (smtlib)")

    add = command("asking", "theories", "list the shipped theories, or print one", settings=False, json=False)
    add("name", nargs="?", metavar="NAME")


def _generating(command: _Command) -> None:
    add = command("generating", "generate", "generate what follows from a sentence", settings=False)
    add("sentences", nargs="+", metavar="SENTENCE")
    add("-n", dest="count", type=_count, help="sentences for each (5; in a chain, 1)")
    add("--like", metavar="TEMPLATE", help="a sentence whose tree the output is to have")
    add("--steps", type=_count, help="go on from each result, to make a chain or network this deep")
    add("--picture", metavar="PICTURE", help="draw that network to a .svg or .png file")
    add("--substitute", type=_pair, action="append", default=[], metavar="WORD=OTHER,...", help="as in boy=girl,man")
    add("--model", metavar="MODEL", help="a file from train (the shipped one)")
    add("--seed", type=int, default=0, help="for the trees that the paper's model draws (0)")

    add = command("generating", "train", "train a generator; run it again to resume", settings=False, json=False)
    add("file", metavar="PAIRS", help=_PAIRS)
    add("output", metavar="MODEL", help="the .safetensors file to write")
    add("--kind", choices=("attentive", "paper"), default="attentive", help="of model (attentive)")
    add("--dev", metavar="PAIRS", help="report the word accuracy on these after each epoch")
    add("--vectors", default="en_core_web_md", help="the spaCy pipeline with the word vectors (en_core_web_md)")
    add("--most-words", type=_count, default=15, help="leave out pairs with a longer sentence (15)")
    add("--epochs", type=_count, help="(12; for the paper's model, 5)")
    add("--batch-size", type=_count, help="(96; for the paper's model, 256)")
    add("--seed", type=int, default=0, help="the same seed gives the same model (0)")
    add("--force", action="store_true", help="replace MODEL if it is there")

    add = command("generating", "evaluate", "measure a generator on entailment pairs", settings=False)
    add("file", metavar="PAIRS", help=_PAIRS)
    add("--model", metavar="MODEL", help="a file from train (the shipped one)")
    add("--premises", type=_count, default=300, help="to generate from freely (300)")
    add("--judge", nargs="?", const="facebook/bart-large-mnli", help="an NLI model to judge those (%(const)s)")
    add("--seed", type=int, default=0, help="picks the premises (0)")
