"""What is printed reads back, and a text means what the textbooks say."""

# ruff: noqa: RUF001

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reasoner.logic import formulas as f
from reasoner.logic.notation import parsing
from reasoner.logic.notation.grammar import Malformed
from reasoner.logic.notation.printing import LATEX, TEXT, number, write
from reasoner.logic.notation.signature import WORLD, Signature
from reasoner.logic.notation.topics import with_topics, without_topics
from reasoner.logic.structure import map_terms
from reasoner.logic.truth import FiniteModel

PLAIN = Signature()
NAMES = [PLAIN.constant(word) for word in ("a", "Zoë", "l-2021", "x10", "2000th", "c++")]
FIGURES = st.sampled_from([Fraction(text) for text in ("0", "1", "2", "-3", "0.25", "1/3", "1.8288")])
SHARES = st.sampled_from([Fraction(text) for text in ("0", "1", "0.5", "0.9", "2/3")])
RELATIONS = st.sampled_from(["<", "<=", "=", ">=", ">"])


def parse(text):
    return parsing.parse(text, PLAIN).formula


def terms(bound):
    return st.sampled_from([*range(bound), *range(bound), *NAMES])


@st.composite
def amounts(draw, bound):
    degree = st.builds(f.Degree, st.sampled_from(["tall", "high", "count"]), terms(bound))
    match draw(st.integers(0, 4)):
        case 0:
            return draw(FIGURES)
        case 1:
            return f.Count(draw(formulas(bound + 1, 0)))
        case 2:
            among = st.sampled_from([f.TRUE, f.Atom(PLAIN.predicate("Child", 1))])
            return f.Standard("tall", draw(st.booleans()), draw(among))
        case 3:
            rest = draw(st.lists(degree | FIGURES, max_size=2))
            weights = [Fraction(1) if isinstance(part, Fraction) else draw(FIGURES) for part in rest]
            return f.Sum((draw(degree), *rest), (draw(FIGURES), *weights))
    return draw(degree)


@st.composite
def formulas(draw, bound=0, depth=3):
    part, inside = formulas(bound, depth - 1), formulas(bound + 1, depth - 1)
    match draw(st.integers(0, 13 if depth > 0 else 2)):
        case 0 | 1:
            arguments = tuple(draw(st.lists(terms(bound), max_size=3)))
            word = draw(st.sampled_from(["P", "is_red", "share", "notable", "Süß"]))
            return f.Atom(PLAIN.predicate(word, len(arguments)), arguments or (WORLD,))
        case 2:
            left, right = draw(terms(bound)), draw(terms(bound))
            return f.Same(left, right) if left != right else draw(st.sampled_from([f.TRUE, f.FALSE]))
        case 3:
            return f.negate(draw(part))
        case 4 | 5:
            return draw(st.sampled_from([f.conjoin, f.disjoin]))(draw(st.lists(part, min_size=2, max_size=3)))
        case 6 | 7:
            connective = draw(st.sampled_from([f.implies, parsing.equivalence, parsing.exclusive_or]))
            return connective(draw(part), draw(part))
        case 8:
            return f.Some(draw(inside))
        case 9 | 10:
            return f.Every(draw(inside | st.just(f.TRUE)), draw(inside))
        case 11:
            return f.share(draw(inside), draw(inside), draw(RELATIONS), draw(SHARES))
    return f.compare(draw(amounts(bound)), draw(RELATIONS), draw(amounts(bound)))


@settings(max_examples=400)
@given(formulas())
def test_what_is_printed_reads_back(formula):
    ours = with_topics(formula, PLAIN.topic)
    assert without_topics(ours) == formula
    for style in (TEXT, LATEX):
        assert parse(write(ours, PLAIN, style)) == ours


@given(st.fractions())
def test_numbers_are_exact(value):
    assert Fraction(number(value)) == value


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("¬A ∧ B ∨ C", lambda a, b, c: (not a and b) or c),
        ("A ∨ B → C", lambda a, b, c: c or not (a or b)),
        ("A → B → C", lambda a, b, c: c or not (a and b)),
        ("A → B ↔ C", lambda a, b, c: (b or not a) == c),
        ("A ∧ B ⊕ C", lambda a, b, c: (a and b) != c),
        ("A → B ⊕ C", lambda a, b, c: not a or b != c),
        ("A ⊕ B ⊕ C", lambda a, b, c: a ^ b ^ c),
    ],
)
def test_precedence(text, meaning):
    for truths in product([False, True], repeat=3):
        facts = frozenset((PLAIN.predicate(word, 0), (0,)) for word, holds in zip("ABC", truths, strict=True) if holds)
        assert FiniteModel({0: 1}, {WORLD: 0}, facts, {}, {}).holds(parse(text)) == meaning(*truths)


@pytest.mark.parametrize(
    ("printed", "spellings"),
    [
        (
            "∀x (P(x) ∧ ¬Q(x) → R(x, a))",
            [
                "forall x (P(x) & ~Q(x) -> R(x,a))",
                "all y.(P(y) & -Q(y) -> R(y,a)).",
                "forall x: P(x) and not Q(x) implies R(x, a)",
                r"∀x[P(x) /\ !Q(x) => R(x, a)]",
            ],
        ),
        ("∃x ∃y (x ≠ y ∧ (P(x) ∨ P(y)))", ["exists x, y (x != y && (P(x) | P(y)))", "∃u∃v (¬u = v ∧ (P(u) or P(v)))"]),
        ("(A ↔ B) ⊕ C", ["(A <-> B) xor C", "(A iff B) <~> C", "(A<=>B)⊕C"]),
        ("∀x P(x) → Q(a)", ["∀xP(x) → Q(a)", "(∀x. P(x)) → Q(a)"]),
        ("count(x: P(x)) = 1", ["∃!x P(x)"]),
        ("share(x: P(x), Q(x)) ≥ 0.4", ["share(y: P(y), Q(y)) >= 40%", "2/5 <= share(x: P(x), Q(x))"]),
        ("age(a) > 2·age(b) - 1", ["age(a) > 2*age(b)-1", "2*age(b) + -1 < age(a)"]),
    ],
)
def test_other_spellings(printed, spellings):
    assert {write(parse(text), PLAIN) for text in (printed, *spellings)} == {printed}


@pytest.mark.parametrize(
    "text", ["chance[Wet(a) given Rain] = 0.9", "P(a) ∧ chance[Rain] ≥ 0.2 ∧ chance[Rain] ≤ 1/3", "chance[¬Rain] ≤ 0.1"]
)
def test_chances_read_back(text):
    stated = parsing.parse(text, PLAIN)
    assert len(stated.chances) == 1
    assert write(stated.formula, PLAIN, TEXT, stated.chances) == text
    assert parsing.parse(write(stated.formula, PLAIN, LATEX, stated.chances), PLAIN) == stated


def test_only_a_certain_chance_is_a_formula():
    assert parsing.parse("chance[A given B] = 0", PLAIN) == parsing.Statement(parse("B → ¬A"))


def test_a_property_has_one_free_variable():
    held = parsing.parse_property("∃x Owns(y, x)", PLAIN)
    assert without_topics(map_terms(held, {0: NAMES[0]})) == without_topics(parse("∃x Owns(a, x)"))
    for text in ("P(a)", "R(x, y)"):
        with pytest.raises(Malformed):
            parsing.parse_property(text, PLAIN)


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        ("∀x P(x) → Q(»x)", "no quantifier binds"),
        ("∀u P(u) ∧ Q(»u)", "no quantifier binds"),
        ("∀x »(P(x) → Q(x)", "not closed"),
        ("P(a)») ∧ Q(a)", "closes nothing"),
        ("P(a) ∧»", "ends too soon"),
        ("»", "no formula"),
        ("Every »poet sings.", "two words"),
        ("P(a) »^ Q(a)", "xor"),
        ("P(a) »; Q(a)", 'cannot read ";"'),
        ("A ∨ B »⊕ C", "two ways"),
        ("A ↔ B »↔ C", "two ways"),
        ("P(»mother(a))", "function"),
        ("»mother(a) = b", "function"),
        ("∀x (»x > 3)", "no amount"),
        ("∀x P(»x-1)", "no number"),
        ("∀x »x", "is no formula"),
        ("»-age(a) > 3", "minus sign"),
        ("»age(a) + 1", "neither true nor false"),
        ("»distance(a, b) > 3", "one individual"),
        ("age(a) > »1/0", "zero"),
        ("»share(x: P(x), Q(x)) > 50", "from 0 to 1"),
        ("share(x: P(x)) > »share(x: Q(x))", "cannot be used"),
        ("¬(»chance[A] = 0.5)", "cannot be used"),
        ("chance[A] ≥ 0.6 ∧ »chance[A] ≤ 0.4", "no chance"),
        ("»most(x: P(x), Q(x))", "not known"),
        ("∀x (tall(x) > high[tall, y: »R(x, y)])", "another variable"),
    ],
)
def test_a_fault_has_its_place(marked, reason):
    with pytest.raises(Malformed) as caught:
        parse(marked.replace("»", ""))
    assert (caught.value.offset, reason in caught.value.reason) == (marked.index("»"), True), caught.value


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("A" * 10**6, "20,000 characters"),
        ("(" * 9000 + "A" + ")" * 9000, "50 deep"),
        ("¬" * 19000 + "A", "50 deep"),
        ("∀x " * 6000 + "A", "50 deep"),
        ("∀x" + ",x" * 6000 + " A", "50 deep"),
        ("A → " * 4000 + "A", "50 deep"),
        ("count(x: " * 1000 + "A" + ") > 1" * 1000, "50 deep"),
        ("A ⊕ " * 4000 + "A", "10,000 atoms"),
        ("A ↔ (" * 40 + "A" + ")" * 40, "10,000 atoms"),
        ("count(x: " * 40 + "A" + ") = 2" * 40, "10,000 atoms"),
        (f"R({'a, ' * 10}a)", "10 arguments"),
        (f"age(a) > {'9' * 5000}", "30 characters"),
    ],
    ids=lambda value: value[:12],
)
def test_limits(text, limit):
    with pytest.raises(Malformed, match=limit):
        parse(text)


@settings(max_examples=300)
@given(st.lists(st.sampled_from("∀x ∃!y ¬ ∧ → ⊕ ( ) [ ] , : . P a x 1 - = > count share chance high given".split())))
def test_any_text_is_a_formula_or_is_refused(tokens):
    text = " ".join(tokens)
    try:
        formula = parse(text)
    except Malformed as fault:
        assert 0 <= fault.offset <= len(text)
    else:
        assert parse(write(formula, PLAIN)) == formula
