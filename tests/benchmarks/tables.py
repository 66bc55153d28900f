"""Rules over many individuals: beside E, cvc5, Z3 and clingo, and through the API and the command."""

import random
import resource
import shutil
import subprocess
import sys
from itertools import combinations
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import process_time

import clingo
from features import reasoner, timed
from generated import word
from staff import TEMPLATE, name, staff, write

from reasoner import Theory
from reasoner.logic import formulas as f
from reasoner.logic.analysis import consistency
from reasoner.logic.analysis.questions import verdict
from reasoner.logic.structure import symbols
from reasoner.session import Session

PATIENCE = 11  # a peer is stopped after so many times our time, and at least two seconds
SMT = {
    "atom": "({0} {1})",
    "gap": " ",
    "same": "(= {} {})",
    "not": "(not {})",
    "name": "{}",
    "and": ("(and true ", " ", ")"),
    "or": ("(or false ", " ", ")"),
    "some": "(exists (({} U)) {})",
}
TPTP = {
    "atom": "{0}({1})",
    "gap": ",",
    "same": "({}={})",
    "not": "~({})",
    "name": '"{}"',  # quoted names are distinct
    "and": ("($true & ", " & ", ")"),
    "or": ("($false | ", " | ", ")"),
    "some": "(?[{}]: {})",
}


def written(formula, syntax, labels, bound=(), depth=0):
    """In first-order logic with equality, as SMT-LIB or TPTP."""

    def inner(part, variable=None, more=1):
        return written(part, syntax, labels, (variable, *bound) if variable else bound, depth + more)

    def term(given):
        return bound[given] if isinstance(given, int) else syntax["name"].format(labels[given])

    def joined(kind, parts):
        before, gap, after = syntax[kind]
        return before + (gap.join(parts) or ("$" * (syntax is TPTP) + str(kind == "and").lower())) + after

    match formula:
        case f.Atom(predicate, terms):
            return syntax["atom"].format(labels[predicate], syntax["gap"].join(map(term, terms)))
        case f.Not(body):
            return syntax["not"].format(inner(body))
        case f.And(parts) | f.Or(parts):
            return joined(type(formula).__name__.lower(), [inner(part) for part in parts])
        case f.Of(subject, body):
            return inner(body, term(subject))
        case f.Some(body):
            return syntax["some"].format(f"X{depth}", inner(body, f"X{depth}"))
        case f.Every(subject, body):
            return inner(f.Not(f.Some(f.both(subject, f.negate(body)))))
        case f.Exceeds(f.Count(body), limit):
            members = [f"X{depth + at}" for at in range(int(limit) + 1)]
            apart = [syntax["not"].format(syntax["same"].format(*pair)) for pair in combinations(members, 2)]
            text = joined("and", [*(inner(body, member, len(members)) for member in members), *apart])
            for member in members:
                text = syntax["some"].format(member, text)
            return text


def by_smt(solver, sentences, cases, labels, has_counts, seconds):
    declared = [
        f"(declare-fun {label} ({'' if isinstance(key, f.Name) else ' '.join('U' * len(key.slots))}) "
        f"{'U' if isinstance(key, f.Name) else 'Bool'})"
        for key, label in labels.items()
    ]
    # Numbers keep the names apart; "distinct" is quadratic, and overflows in Z3.
    names = [label for key, label in labels.items() if isinstance(key, f.Name) and has_counts]
    apart = ["(declare-fun id (U) Int)", *(f"(assert (= (id {label}) {at}))" for at, label in enumerate(names))]
    stated = [f"(assert {written(sentence, SMT, labels)})" for sentence in sentences]
    asked = [f"(push 1)(assert {written(case, SMT, labels)})(check-sat)(pop 1)" for case in cases]
    script = "\n".join(
        ["(set-logic UFLIA)(declare-sort U 0)", *declared, *apart, *stated, *(asked if cases[1:] else ["(check-sat)"])]
    )
    used, output = child([sys.executable, Path(__file__).with_name("run_solver.py"), solver], script, seconds + 0.2)
    *answers, inside = output.split() or [None, used]
    return float(inside), [{"sat": True, "unsat": False}.get(answer) for answer in answers]


def child(call, given, seconds):
    """Its CPU time and its output, which is empty if it had to be stopped."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    try:
        output = subprocess.run(call, input=given, text=True, capture_output=True, timeout=seconds).stdout
    except subprocess.TimeoutExpired:
        output = ""
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, output


def by_e(sentences, cases, labels, seconds):
    axioms = "".join(f"fof(a{at},axiom,{written(part, TPTP, labels)}).\n" for at, part in enumerate(sentences))
    total, found = 0, []
    for case in cases:
        script = f"{axioms}fof(c,axiom,{written(case, TPTP, labels)})."
        used, output = child(["eprover", "--auto", "--silent"], script, max(0.1, seconds - total))
        total += used
        found.append(False if "Unsatisfiable" in output else True if "Satisfiable" in output else None)
        if found[-1] is None:
            break
    return total, found


def by_clingo(problem, is_consistent):
    """It is given the rules as a program, with no presuppositions, and a Skolem term for each existential head."""
    facts = [f"{row['job']}({row['name'].lower()})." for row in problem.rows]
    facts += [f"works({row['name'].lower()},{row['site'].lower().replace(' ', '')})." for row in problem.rows]
    facts += [f"manages({row['boss'].lower()},{row['name'].lower()})." for row in problem.rows if row["boss"]]
    asked = [clingo.Function(noun, [clingo.Function(who.lower())]) for who, noun in problem.questions]
    cases = [[], [(asked[0], False)], [(asked[1], False)], [(asked[1], True)]] if is_consistent else [[]]
    text, started, control = "\n".join([*problem.program, *facts]), process_time(), clingo.Control(["--warn=none"])
    control.add(text)
    control.ground([("base", [])])
    found = [control.solve(assumptions=case).satisfiable for case in cases]
    return process_time() - started, found


def provers(seed):
    """A check and, if it passes, an entailed and an open question. CPU seconds; ">" where a peer gave no answer."""
    assert shutil.which("eprover"), "install E: apt-get install eprover"
    yield "people", "14 rules", "ours, s", "E", "cvc5", "plain Z3", "fastest of those / ours", "clingo", "ours / clingo"
    for people in (1000, 10_000):
        for counts, conflict in ((False, None), (True, None), (True, "of classes"), (True, "in a cycle")):
            problem = staff(seed + counts, people, 14, counts=counts, conflict=conflict)
            theory = Theory(problem.rules).with_facts(problem.rows, TEMPLATE)
            asked = [theory._question(f"{who} is a {noun}.").premise.formula for who, noun in problem.questions]
            premises, session, started = theory._facts.premises, Session(60), process_time()
            outcome = consistency.check(premises, session)
            found = [] if conflict else [verdict(part, outcome.knowledge.focus([part]), session) for part in asked]
            mine = process_time() - started
            assert isinstance(outcome, consistency.Conflict) if conflict else found == ["entailed", "open"]
            sentences = [formula for formula, _ in consistency.statements(premises)]
            cases = [f.TRUE] if conflict else [f.TRUE, f.negate(asked[0]), f.negate(asked[1]), asked[1]]
            expected = [False] if conflict else [True, False, True, True]
            mentioned = dict.fromkeys(symbol for sentence in sentences for symbol in symbols(sentence))
            labels, patience = {symbol: f"s{at}" for at, symbol in enumerate(mentioned)}, max(2, PATIENCE * mine)
            peers = [
                by_e(sentences, cases, labels, patience),
                *(by_smt(solver, sentences, cases, labels, counts, patience) for solver in ("cvc5", "z3")),
                by_clingo(problem, not conflict),
            ]
            assert all(
                given in (None, right) for _, answers in peers for given, right in zip(answers, expected, strict=False)
            )
            shown = [f"{'> ' * (answers != expected)}{seconds:.3g}" for seconds, answers in peers]
            best, answers = min(peers[:3], key=lambda peer: peer[0])
            ratio = f"{'> ' * (answers != expected)}{best / mine:.3g}"
            kind = f"conflict {conflict}" if conflict else f"consistent{', no count' * (not counts)}"
            yield people, kind, mine, *shown[:3], ratio, shown[3], mine / peers[3][0]


def staff_tables(seed):
    """40 rules, with measures and dates. The whole process, in wall-clock seconds."""
    yield "rows", "table", "check, s", "peak, MB", '"Who ...?", s'
    for people, label in ((10_000, "plain"), (10_000, "with a conflict"), (10_000, "closed"), (100_000, "plain")):
        problem = staff(seed, people, 40, measures=True, conflict="in a cycle" * ("conflict" in label))
        with TemporaryDirectory() as folder:
            path = write(problem, Path(folder), closed=label == "closed")
            seconds, (output, peak) = timed(reasoner, "check", path, "--timeout", 120)
            assert output.startswith(b"inconsistent" if "conflict" in label else b"consistent")
            question = f"Who is a {problem.classes[len(problem.classes) // 3]}?"
            listing = "" if label != "plain" else timed(reasoner, "ask", path, question, "--csv", "--timeout", 120)[0]
            yield people, label, seconds, peak, listing


def staff_questions(seed):
    """Through the API, after `check`, on 40 rules and 10,000 rows."""
    yield "question", "asked", "median, ms", "90% within, ms", "worst, ms"
    problem, draw = staff(seed, 10_000, 40, measures=True), random.Random(seed)
    with TemporaryDirectory() as folder:
        theory = Theory.from_file(write(problem, Path(folder)))
    theory.check()
    forms = {
        "X is a C.": lambda who: f"{who} is a {draw.choice(problem.classes)}.",
        "X oversees Y.": lambda who: f"{who} oversees {name(draw.randrange(10_000))}.",
        "X earns more than $N.": lambda who: f"{who} earns more than ${draw.randrange(20_000, 150_000)}.",
        "X was hired before N.": lambda who: f"{who} was hired before {draw.randrange(2015, 2025)}.",
        "Every C is a D.": lambda _: "Every {} is a {}.".format(*draw.sample(problem.classes, 2)),
        "Who is a C?": lambda _: f"Who is a {draw.choice(problem.classes)}?",
    }
    for label, form in forms.items():
        asked = [form(name(draw.randrange(10_000))) for _ in range(10 if label.endswith("?") else 100)]
        times = [1000 * timed(theory.respond, [question])[0] for question in asked]
        yield label, len(asked), median(times), quantiles(times, n=10, method="inclusive")[-1], max(times)


def counts_and_chains(seed):
    """The whole process of `check`, as the median of three."""
    yield "theory", "seconds"

    def chain(links):
        rules = [f"Every {word(at)} is a {word(at + 1)}." for at in range(links)]
        return [*random.Random(seed).sample(rules, links), f"Jo is a {word(0)}.", f"Jo is not a {word(links)}."]

    texts = {
        "11 directors, and at most 10": ["There are at most 10 directors."]
        + [f"{name(at)} is a director." for at in range(11)],
        "50 employees with a laptop, and at most two each": ["Every employee owns at most two laptops."]
        + [f"{name(at)} is an employee who owns a laptop." for at in range(50)],
        "a conflict along 400 links, shuffled": chain(400),
        "along 4,000": chain(4000),
    }
    with TemporaryDirectory() as folder:
        for label, sentences in texts.items():
            (path := Path(folder, "theory.txt")).write_text("\n".join(sentences))
            yield label, median(timed(reasoner, "check", path)[0] for _ in range(3))
