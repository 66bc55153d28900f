"""Random rules over a table of staff: hierarchies, transitive rules, disjunctive and existential heads, and counts."""

import csv
import random
from itertools import count
from typing import NamedTuple

from generated import word

SPAN = 8  # the most that report to one manager
TEMPLATE = "{name} is a {job}. {boss} manages {name}. {name} works in {site}."
MEASURES = " {name} earns ${pay}. {name} was hired on {hired}."


class Staff(NamedTuple):
    """`program` is the same rules for clingo. Each question is a name and a class: one entailed, and one open."""

    rules: list[str]
    program: list[str]
    rows: list[dict[str, str]]
    questions: list[tuple[str, str]]
    classes: list[str]


def staff(seed, people, rules, *, counts=True, measures=False, conflict=None):
    draw, words = random.Random(seed), (word(number) for number in count(1000 * seed + 50))
    english, program = [], []

    def add(sentence, clause=""):
        english.append(sentence)
        program.append(clause)

    root, guest, jobs = next(words), next(words), [next(words) for _ in range(max(2, rules // 6))]
    classes = [root]
    for job in jobs:
        parent = draw.choice(classes)
        add(f"Every {job} is a {parent}.", f"{parent}(X) :- {job}(X).")
        classes.append(job)
    add(f"No {guest} is a {root}.", f":- {guest}(X), {root}(X).")
    add("If X manages Y, then X oversees Y.", "oversees(X,Y) :- manages(X,Y).")
    add("If X manages Y and Y oversees Z, then X oversees Z.", "oversees(X,Z) :- manages(X,Y), oversees(Y,Z).")
    add("Nobody oversees themselves.", ":- oversees(X,X).")
    if counts:
        add(
            f"Every {root} manages at most {SPAN} {root}s.",
            f":- {root}(X), #count{{Y: manages(X,Y), {root}(Y)}} > {SPAN}.",
        )
    kinds = ["over", "either", "owns", "joins", "pay", "site", "date"]
    kinds = [kind for kind in kinds if measures or kind not in ("pay", "date")]
    choices = []
    for turn in range(rules - len(english)):
        own, other, new, second = draw.choice(jobs), draw.choice(classes), next(words), next(words)
        match kinds[turn % len(kinds)]:
            case "over":
                add(
                    f"Every {root} who oversees a {own} is a {new}.", f"{new}(X) :- {root}(X), oversees(X,Y), {own}(Y)."
                )
            case "either":
                add(f"Every {own} is a {new} or a {second}.", f"{new}(X); {second}(X) :- {own}(X).")
                choices.append((own, new))
            case "owns":
                add(
                    f"Every {own} owns a {second}.",
                    f"owns(X,{second}(X)) :- {own}(X). {second}({second}(X)) :- {own}(X).",
                )
                continue
            case "joins":
                add(
                    f"Every {other} who manages a {own} is a {new}.", f"{new}(X) :- {other}(X), manages(X,Y), {own}(Y)."
                )
            case "site":
                add(f"Every {other} who works in Site 1 is a {new}.", f"{new}(X) :- {other}(X), works(X,site1).")
            case "pay":
                add(f"Every {other} who earns more than ${draw.randrange(40, 140) * 1000} is a {new}.")
            case "date":
                add(f"Every {other} who was hired before {draw.randrange(2016, 2024)} is a {new}.")
        classes.append(new)
    rows, reports = [], [0] * people
    for number in range(people):
        boss = draw.randrange(max(0, number // 4 - 3), number // 4 + 1)
        while reports[boss] == SPAN:
            boss += 1
        reports[boss] += 1
        hired = f"{draw.randrange(2014, 2025)}-{draw.randrange(1, 13):02}-{draw.randrange(1, 29):02}"
        rows.append({
            "name": name(number),
            "job": draw.choice(jobs),
            "boss": name(boss) if boss < number else "",
            "site": f"Site {draw.randrange(20)}",
            "pay": str(draw.randrange(20_000, 150_000)),
            "hired": hired,
        })  # fmt: skip
    if conflict == "of classes":
        rows.append({**draw.choice(rows[people // 2 :]), "job": guest})
    elif conflict:  # someone manages whoever is three levels above them
        low = high = draw.choice(rows[people // 2 :])
        for _ in range(3):
            high = next(row for row in rows if row["name"] == high["boss"])
        rows.append({**high, "boss": low["name"]})
    undecided = next(row for row in reversed(rows) if row["job"] == choices[0][0])
    return Staff(
        english, program, rows, [(rows[people // 2]["name"], root), (undecided["name"], choices[0][1])], classes
    )


def name(number):
    return word(500_000 + number).title()


def write(problem, folder, closed=False):
    """A theory file beside its table."""
    with open(folder / "staff.csv", "w", newline="") as file:
        table = csv.DictWriter(file, list(problem.rows[0]))
        table.writeheader()
        table.writerows(problem.rows)
    directive = f"facts staff.csv{' closed' * closed}: {TEMPLATE}{MEASURES}"
    (folder / "rules.txt").write_text("\n".join([directive, *problem.rules]))
    return folder / "rules.txt"
