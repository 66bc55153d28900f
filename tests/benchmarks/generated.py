"""Fresh problems of any size, from a seed."""

import random
from itertools import combinations, product
from string import ascii_lowercase


def word(number):
    """An invented noun that takes a plain -s."""
    return "z" + "".join(ascii_lowercase[int(digit)] for digit in str(number)) + "on"


def name(number):
    return word(number).replace("z", "Q", 1)


def shape(kind, size, seed=0):
    """Edges (class, wider class) over classes 0 to `size`, where 0 is the widest."""
    draw = random.Random(seed)
    if kind == "chain":
        return [(at + 1, at) for at in range(size)]
    if kind == "tree":
        return [(at + 1, draw.randrange(at // 3, at + 1)) for at in range(size)]
    return [
        (3 * at + child, 3 * at + parent)
        for at in range(size // 3)
        for child, parent in ((1, 0), (2, 0), (3, 1), (3, 2))
    ]


def inclusions(edges):
    return [f"Every {word(child)} is a {word(parent)}." for child, parent in edges]


def siblings(count):
    exclusions = [f"No {word(one)} is a {word(other)}." for one, other in combinations(range(1, count + 1), 2)]
    premises = [*inclusions((at, 0) for at in range(1, count + 1)), *exclusions, f"Bo is a {word(0)}."]
    return premises, [f"Bo is a {word(1)}."]


def topics(scale, seed):
    """At scale 1: 200 premises, 30 of them shares, over 60 classes and 20 names, in overlapping topics of six classes.

    Every premise is true of one hidden world of boxes, so the theory is consistent. Also gives 100 questions.
    """
    draw = random.Random(seed)
    classes, names = int(60 * scale), int(20 * scale)
    boxes = [[_interval(draw) for _ in range(2)] for _ in range(classes)]
    points = [[draw.random() for _ in range(2)] for _ in range(names)]

    def topic(start=None):
        start = 4 * draw.randrange(classes // 4) if start is None else start
        return range(start, min(start + 6, classes))

    def ratio(one, other):
        sides = [
            (min(a[1], b[1]) - max(a[0], b[0])) / (a[1] - a[0]) for a, b in zip(boxes[one], boxes[other], strict=True)
        ]
        return max(sides[0], 0) * max(sides[1], 0)

    def about_classes(as_share, one, other):
        part, a, b = ratio(one, other), word(one), word(other)
        if as_share:
            return f"{'Most' if part > 0.5 else 'Few' if part <= 0.2 else 'At least 20% of'} {a}s are {b}s."
        if part in (0, 1):
            return f"{'Every' if part else 'No'} {a} is a {b}."
        return f"Some {a}s are {draw.choice(['', 'not '])}{b}s."

    def membership():
        who = draw.randrange(names)
        return who, draw.choice(topic(who * (classes // 4) // names * 4))

    def about_name():
        who, what = membership()
        inside = all(low < x < high for x, (low, high) in zip(points[who], boxes[what], strict=True))
        return f"{name(who)} is {'' if inside else 'not '}a {word(what)}."

    premises = dict.fromkeys(about_classes(False, at, at + 1) for at in range(classes - 1))  # so that nothing prunes
    for total, make in (
        (90, lambda: about_classes(True, *draw.sample(topic(), 2))),
        (130, about_name),
        (200, lambda: about_classes(False, *draw.sample(topic(), 2))),
    ):
        while len(premises) < total * scale - (total == 90):
            premises[make()] = None

    def question():
        who, what = membership()
        one, other = draw.sample(topic(), 2)
        return draw.choice([f"{name(who)} is a {word(what)}.", f"Most {word(one)}s are {word(other)}s."])

    return list(premises), [question() for _ in range(100)]


def _interval(draw):
    centre, half = draw.random(), 0.05 + 0.45 * draw.random()
    return max(centre - half, 0), min(centre + half, 1)


def policy(rules, seed, people=6):
    """Rules with relations over invented classes and verbs, facts on a few people, and questions about them."""
    draw, classes = random.Random(seed), range(rules * 3 // 4)
    verbs = "supervises", "trains", "audits", "visits"
    forms = (
        "Every {a} is a {c}.",
        "Every {a} who is a {b} is a {c}.",
        "Everyone who {verb} a {a} is a {c}.",
        "Every {a} who {verb} a {b} is a {c}.",
        "Every {a} may enter the {place}.",
        "Every {a} who is a {b} must sign the {paper}.",
        "No {a} is a {other}.",
    )
    premises = {}
    while len(premises) < rules:
        words = dict(zip("abc", map(word, sorted(draw.sample(classes, 3))), strict=True))
        words |= {"verb": draw.choice(verbs), "other": word(rules + draw.randrange(3))}
        words |= {"place": draw.choice(["vault", "lab"]), "paper": draw.choice(["log", "form"])}
        premises[draw.choice(forms).format(**words)] = None
    facts = [f"{name(who)} is a {word(draw.choice(classes[: len(classes) // 2]))}." for who in range(people)]
    facts += [f"{name(who)} {draw.choice(verbs)} {name((who + 1) % people)}." for who in range(people)]
    return [*premises, *facts], [
        f"{name(draw.randrange(people))} is a {word(draw.choice(classes))}." for _ in range(20)
    ]


def network(size, seed):
    """A Bayesian network as (event, parents' values, percent) rows, with observations and an event to ask about."""
    draw, rows = random.Random(seed), []
    for event in range(size):
        parents = draw.sample(range(max(0, event - 8), event), min(event, draw.randint(1, 3)))
        for values in product((True, False), repeat=len(parents)):
            rows.append((event, dict(zip(parents, values, strict=True)), draw.randint(1, 99)))
    asked, *observed = draw.sample(range(size), 1 + size // 4)
    return rows, {event: draw.random() < 0.5 for event in observed}, asked


def in_english(rows, observed, asked):
    def clause(event, value=True):
        return f"{name(event)} is {str(value).lower()}"

    premises = []
    for event, parents, percent in rows:
        condition = f"If {' and '.join(clause(*parent) for parent in parents.items())}, then " if parents else ""
        premises.append(f"{condition}{clause(event)} with probability {percent}%.")
    return [*premises, *(f"{clause(*fact)}." for fact in observed.items())], f"{clause(asked)}."
