"""Says in plain English how a sentence was understood."""

from fractions import Fraction

from reasoner.english import lexicon
from reasoner.english.inflection import third_person, with_article
from reasoner.english.quantifiers import percent
from reasoner.logic.formulas import (
    FALSE,
    TRUE,
    And,
    Atom,
    Count,
    Degree,
    Every,
    Exceeds,
    Formula,
    Name,
    Not,
    Of,
    Or,
    Predicate,
    Quantity,
    Same,
    Share,
    Some,
    Standard,
    Term,
    negate,
)
from reasoner.logic.premises import Premise

Bound = tuple[str, ...]
_MODALS = ("can", "may", "must", "will", "would", "could")  # those whose denial is plain


def name_of(predicate: Predicate) -> str:
    """A predicate with dots for its objects: "must wear … at …"."""
    slots = [slot for slot in predicate.slots if slot != "subject"]
    places = ("…" if slot == "object" else f"{slot} …" for slot in slots)
    return " ".join([*predicate.mode, predicate.word, *places, *predicate.manner])


def meaning_of(premise: Premise) -> str:
    stated = [describe(premise.formula)] * (premise.formula != TRUE or not premise.evidence)
    return "; ".join([*stated, *(f"as evidence, which proves nothing: {describe(one)}" for one in premise.evidence)])


def describe(formula: Formula, bound: Bound = ()) -> str:
    """Variables are x, y, z, and brackets group."""
    fresh = "xyz"[count] if (count := sum(not one[0].isupper() for one in bound)) < 3 else f"x{count}"
    inner = (fresh, *bound)
    match formula:
        case _ if formula in (TRUE, FALSE):
            return "anything may be so" if formula == TRUE else "the impossible is so"
        case Atom() | Not(Atom()):
            return _atom(formula, bound)
        case Same(left, right):
            return f"{_term(left, bound)} is {_term(right, bound)}"
        case And((Not(Share(subject, body, above)), Not(Share(other, rest, below)))) if (subject, body, above) == (
            other,
            negate(rest),
            1 - below,
        ):
            return _share(f"exactly {percent(below)}", subject, rest, inner)
        case And(parts) | Or(parts):
            return (" and " if isinstance(formula, And) else " or ").join(_grouped(part, bound) for part in parts)
        case Of(name, body):
            return describe(body, (_term(name, bound), *bound))
        case Some(body) | Not(Some(body)):
            return f"there is {'no' if isinstance(formula, Not) else 'some'} {fresh} such that {describe(body, inner)}"
        case Every(subject, body):
            condition = "" if subject == TRUE else f"if {describe(subject, inner)} then "
            return f"for every {fresh}, {condition}{describe(body, inner)}"
        case Share(subject, body, above):
            return _share(f"more than {percent(above)}", subject, body, inner)
        case Not(Share(subject, Not(body), above)):
            return _share(f"at least {percent(1 - above)}", subject, body, inner)
        case Not(Share(subject, body, above)):
            return _share(f"at most {percent(above)}", subject, body, inner)
        case Exceeds(left, right) | Not(Exceeds(left, right)):
            relation = "is at most" if isinstance(formula, Not) else "is more than"
            return f"{_quantity(left, bound, fresh)} {relation} {_quantity(right, bound, fresh)}"
        case Not(body):
            return f"it is not the case that {_grouped(body, bound)}"
    raise AssertionError(formula)


def _grouped(formula: Formula, bound: Bound) -> str:
    text = describe(formula, bound)
    core = formula.body if isinstance(formula, Of) else formula
    return text if isinstance(core.body if isinstance(core, Not) else core, Atom | Same) else f"({text})"


def _share(amount: str, subject: Formula, body: Formula, inner: Bound) -> str:
    among = f"all {inner[0]}" if subject == TRUE else f"the {inner[0]} such that {describe(subject, inner)}"
    return f"for {amount} of {among}, {describe(body, inner)}"


def _term(term: Term, bound: Bound) -> str:
    return term.text.title() if isinstance(term, Name) else bound[term]


def _quantity(quantity: Quantity, bound: Bound, fresh: str) -> str:
    match quantity:
        case Fraction():
            return f"{float(quantity):g}"
        case Count(body):
            return f"the number of {fresh} such that ({describe(body, (fresh, *bound))})"
        case Degree(scale, term):
            return f'the degree of "{scale}" of {_term(term, bound)}'
        case Standard(scale, high, among):
            word = f'"{scale}"' if high else f'the opposite of "{scale}"'
            return f"the standard for {word}" + (f' among "{among.predicate.word}"' if isinstance(among, Atom) else "")


def _atom(literal: Atom | Not, bound: Bound) -> str:
    atom = literal.body if isinstance(literal, Not) else literal
    assert isinstance(atom, Atom)
    predicate, denial = atom.predicate, "not " if isinstance(literal, Not) else ""
    filled = {slot: _term(term, bound) for slot, term in zip(predicate.slots, atom.terms, strict=True)}
    first = predicate.slots[0] if "subject" not in filled else "subject"
    rest = [one if slot == "object" else f"{slot} {one}" for slot, one in filled.items() if slot != first]
    word, mode = predicate.word, predicate.mode
    if predicate.kind == "phrase":
        words = f'does {denial}fit the unanalysed phrase "{word}"'
    elif predicate.kind == "verb":
        words = _verb(word, mode, denial) if first == "subject" else f'is {denial}an object of "{word}"'
        mode = () if first == "subject" and len(mode) == 1 and mode[0] in _MODALS else mode
    else:
        is_noun = (
            (lexicon.uses(word, "noun") or 0) >= (lexicon.uses(word, "adj") or 0)
            and not (lexicon.uses(word, "noun") is None and lexicon.uses(word, "adj") is not None)
            and "object" not in filled
        )
        words = f"is {denial}{with_article(word) if is_noun else word}"
    return " ".join([filled[first], words, *rest, *predicate.manner, *[f"[{', '.join(mode)}]"] * bool(mode)])


def _verb(word: str, mode: tuple[str, ...], denial: str) -> str:
    if len(mode) == 1 and mode[0] in _MODALS:
        return f"{'need' if denial and mode[0] == 'must' else mode[0]} {denial}{word}"
    verb, space, particles = word.partition(" ")
    return f"does not {word}" if denial else third_person(verb) + space + particles
