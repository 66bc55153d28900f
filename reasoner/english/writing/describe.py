"""Says in plain English how a sentence was understood. Brackets group, and nothing is left to a pronoun."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple

from reasoner.english.lexicon import inflection, morphology, wordnet
from reasoner.english.lexicon.quantifiers import percent
from reasoner.english.lexicon.tokens import CLOSED
from reasoner.english.semantics.drs import PERHAPS_REAL
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.writing.degrees import count_clause, degree_phrase, equality
from reasoner.english.writing.wording import HOLE, finite, verb_phrase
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
    Same,
    Share,
    Some,
    Sum,
    Term,
    conjoin,
    disjoin,
    negate,
)
from reasoner.logic.premises import Premise, StatedChance
from reasoner.logic.structure import conjuncts, free_variables, leaves, map_atoms, symbols

_ORDINALS = ("", "second ", "third ", "fourth ", "fifth ")


class Label:
    """What a variable is called: in full the first time, as "a red car", and then as "the car"."""

    def __init__(self, later: str, noun: str = "") -> None:
        self.later, self.noun = later, noun
        self.first: Callable[[], str] | None = None  # put into words only when spoken, since it may use other labels

    def __call__(self) -> str:
        first, self.first = self.first, None
        return first() if first else self.later


Bound = tuple[Label, ...]


class Quantified(NamedTuple):
    """`words` come before the noun; "" stands for the article."""

    words: str
    restrictor: Formula
    scope: Formula
    plural: bool = False


def share_figure(share: Fraction) -> str:
    """A percentage, or a fraction where that would be rounded."""
    return percent(share) if Fraction(percent(share)[:-1]) == 100 * share else str(share)


def _quantified(formula: Formula, *, denied: bool = False) -> Quantified | None:
    match formula:
        case Every(subject, body):
            return Quantified("every", subject, body)
        case Some(body) | Not(Some(body)):
            *restrictor, scope = conjuncts(body) or (TRUE,)
            words = "no" if isinstance(formula, Not) else "any" if denied else ""
            return (
                Quantified(words, conjoin(restrictor), scope)
                if restrictor or not _is_class(scope)
                else Quantified(words, scope, TRUE)
            )
        case And((Not(Share(subject, body, above)), Not(Share(other, rest, below)))) if (subject, body, above) == (
            other,
            negate(rest),
            1 - below,
        ):
            return Quantified(f"exactly {share_figure(below)} of", subject, rest, True)
        case Share(subject, Not(body), above):
            return Quantified(f"less than {share_figure(1 - above)} of", subject, body, True)
        case Share(subject, body, above):
            return Quantified(f"more than {share_figure(above)} of", subject, body, True)
        case Not(Share(subject, Not(body), above)):
            return Quantified(f"at least {share_figure(1 - above)} of", subject, body, True)
        case Not(Share(subject, body, above)):
            return Quantified(f"at most {share_figure(above)} of", subject, body, True)
        case Exceeds(Count(body), Fraction() as limit) | Not(Exceeds(Count(body), Fraction() as limit)):
            found = _quantified(Some(body))
            words = f"at most {limit}" if isinstance(formula, Not) else f"at least {limit + 1}"
            return found and found._replace(words=words, plural=words != "at most 1")
    return None


def _is_class(formula: Formula) -> bool:
    if not isinstance(formula, Atom) or formula.terms != (0,) or formula.predicate.kind != "class":
        return False
    return {"past", "can", "may", "must", "will"}.isdisjoint(formula.predicate.mode)


def _with_equalities(parts: Sequence[Formula]) -> list[Formula]:
    """With "at least" and "at most" the same quantity as one part."""
    found: list[Formula] = []
    for part in parts:
        found.append(And((found.pop(), part)) if found and equality(And((found[-1], part))) else part)
    return found


def _exclusive(parts: Sequence[Formula]) -> list[tuple[Formula, bool]]:
    """Without each "not both" that goes with an "or", which is then marked."""
    pairs = {negate(conjoin(part.parts)): part for part in parts if isinstance(part, Or)}
    denied = {pairs[part] for part in parts if part in pairs}
    return [(part, part in denied) for part in _with_equalities(parts) if part not in pairs]


class Describer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._adjectives: dict[tuple[str, bool], str] = {}

    def meaning(self, premise: Premise) -> str:
        """Its best reading."""
        formula = premise.readings[0] if premise.readings else premise.formula
        stated = [self.sentence(formula)] * (formula != TRUE or not (premise.evidence or premise.chances))
        stated += map(self._chance, premise.chances)
        stated += [f"Given: {self.sentence(taken.formula)}" for taken in premise.presuppositions if taken.supposed]
        return " ".join(
            [*stated, *(f"As evidence, which proves nothing: {self._evidence(one)}." for one in premise.evidence)]
        )

    def clause(self, formula: Formula) -> str:
        return self._clause(formula, ())

    def sentence(self, formula: Formula) -> str:
        words = self.clause(formula)
        first = len(words) - len(words.lstrip("(["))
        return f"{words[:first]}{words[first].upper()}{words[first + 1 :]}."

    def property(self, held: Formula, others: Sequence[str] = ()) -> str:
        """A verb phrase for a property, or for a relation to `others`."""
        return self._predicate(held, (Label("it"), *map(Label, others)), 0)

    def individual(self, held: Formula, determiner: str = "") -> str:
        """A noun phrase for one that has a property: "a wolf that eats a fox"."""
        return self._introduce(Quantified(determiner, held, TRUE), ())[0]()

    def head_noun(self, held: Formula) -> str:
        return max((noun.word for noun in self._nouns(conjuncts(held))), key=len, default="")

    def rule(self, strong: Predicate, weak: Predicate, *, denied: bool = False, slots: tuple[str, ...] = ()) -> str:
        """That one predicate implies another, in words that read back. `slots` is as in `implication`."""
        letters = dict(zip(strong.slots, "XYZWVUTS", strict=False))
        halves: list[tuple[str, str]] = []
        for predicate, own in ((strong, strong.slots), (weak, slots or weak.slots)):
            first, *others = (letters.get(slot, "something") for slot in own)
            atom = Atom(predicate, tuple(range(len(own))))
            halves.append((first, self.property(negate(atom) if denied and halves else atom, others)))
        (x, condition), (y, result) = halves
        if len(letters) > 1:
            return f"If {x} {condition}, then {y} {result}."
        is_noun = strong.kind == "class" and self._is_noun(strong) and not strong.mode
        return f"Every {strong.word} {result}." if is_noun else f"Everything that {condition} {result}."

    def name(self, name: Name) -> str:
        names = self._vocabulary.names
        if spelled := names.get(name) or names.get(name._replace(proper=True)):
            return (
                spelled.title()
                if spelled.islower() and spelled[0].isalpha() and " " not in spelled and not wordnet.is_known(spelled)
                else spelled
            )
        if name.text in ("i", "we"):
            return "the speaker" if name.text == "i" else "the speaker's group"
        words = (word.partition("'") for word in name.text.split())
        return " ".join((names.get(Name(word)) or word) + mark + rest for word, mark, rest in words)

    def _chance(self, chance: StatedChance) -> str:
        event, given, low, high = chance
        figure = percent(low) if low == high else f"from {percent(low)} to {percent(high)}"
        condition = "" if given == TRUE else f", given that {self._clause(given, ())},"
        return f"The probability that {self._clause(event, ())}{condition} is {figure}."

    def _evidence(self, formula: Formula) -> str:
        if not _hedge(formula):
            return self._clause(formula, ())
        subject, _, *shares = conjuncts(formula)
        found = _quantified(conjoin(shares)) or _quantified(shares[0])
        assert isinstance(subject, Of)
        if found is None:
            return f"{self.name(subject.name)} is one of a class of like cases"
        share = {"every": "all", "no": "no", "": "some"}.get(found.words, found.words)
        return f"in {share} like cases, {self._clause(Of(subject.name, found.scope), ())}"

    def _term(self, term: Term, bound: Bound) -> Label:
        return Label(self.name(term)) if isinstance(term, Name) else bound[term]

    def _is_noun(self, predicate: Predicate) -> bool:
        part = self._vocabulary.predicates.get(predicate, "noun" if predicate.word == "person" else "")
        return part in ("noun", "bare", "mass") if part else wordnet.uses(predicate.word, "adj") is None

    def _nouns(self, parts: Sequence[Formula]) -> list[Predicate]:
        classes = (part.predicate for part in parts if isinstance(part, Atom) and _is_class(part))
        return [predicate for predicate in classes if self._is_noun(predicate)]

    def _class_word(self, predicate: Predicate, plural: bool) -> str:
        is_relational = len(predicate.slots) == 2 and predicate.slots[1] != "object" and HOLE not in predicate.word
        if not (is_relational or (len(predicate.slots) == 1 and self._is_noun(predicate))):
            return predicate.word
        if self._vocabulary.predicates.get(predicate) == "mass":
            return predicate.word
        return inflection.plural(predicate.word) if plural else inflection.with_article(predicate.word)

    def _introduce(self, found: Quantified, bound: Bound) -> Bound:
        """A label for a new variable, whose first use is its whole noun phrase."""
        parts = [] if found.restrictor == TRUE else list(conjuncts(found.restrictor))
        if len(parts) == 1 and isinstance(parts[0], Or) and all(map(_is_a_name, parts[0].parts)):
            names = ", ".join(self._term(part.right, bound)() for part in parts[0].parts if isinstance(part, Same))
            count = {"": "one", "some": "one", "no": "none", "every": "each"}.get(found.words, found.words)
            listed = Label("that one")
            listed.first = lambda: f"{count.removesuffix(' of')} of ({names})"
            return listed, *bound
        nouns = self._nouns(parts)
        is_person = bool(self._vocabulary.persons) and not self._vocabulary.persons_apart
        head = max(nouns, key=lambda one: len(one.word), default=Predicate("person" if is_person else "thing"))
        alike = sum(label.noun == head.word for label in bound)
        ordinal = _ORDINALS[alike] if alike < len(_ORDINALS) else f"{alike + 1}th "
        label = Label(f"the {ordinal}{head.word}", head.word)
        inner = (label, *bound)
        label.first = partial(self._noun_phrase, found, head, ordinal, inner)
        return inner

    def _noun_phrase(self, found: Quantified, head: Predicate, ordinal: str, inner: Bound) -> str:
        parts = [] if found.restrictor == TRUE else list(conjuncts(found.restrictor))
        nouns = self._nouns(parts)
        words = ordinal * (not found.plural) + (inflection.plural(head.word) if found.plural else head.word)
        rest = [
            part
            for part in parts
            if not (
                isinstance(part, Atom)
                and part in map(Atom, nouns)
                and f" {head.word}".endswith(f" {part.predicate.word}")
            )
        ]
        words = (
            "other one"
            if words == "other"
            else f"{words} ({', '.join(head.mode)})"
            if head.mode and head.mode != (PERHAPS_REAL,)
            else words
        )
        if relation := next((part for part in rest if _relates(part, head)), None):
            rest.remove(relation)
            words += f" {self._after_noun(relation, inner, found.plural, is_last=not rest)}"
        clauses = f" that {self._predicate(conjoin(rest), inner, 0, plural=found.plural)}" if rest else ""
        is_mass = self._vocabulary.predicates.get(head) == "mass"
        words = (
            f"{found.words} {words}"
            if found.words
            else words
            if is_mass or words.startswith(("much ", "many "))
            else inflection.with_article(words)
        )
        return f"{words} [{clauses.strip()}]" if len(clauses.split()) > 3 else words + clauses

    def _after_noun(self, relation: Formula, bound: Bound, plural: bool, *, is_last: bool) -> str:
        """ "Of Bo", for "is a friend of Bo". Brackets show that a preposition goes with the noun, and not the verb."""
        said = self._predicate(relation, bound, 0, plural=plural)
        noun = f"{'are' if plural else 'is'} {self._class_word(_innermost(relation).predicate, plural)} "
        words = said.removeprefix(noun) if said.startswith(noun) else f"that {said}"
        return words if is_last and words.startswith("of ") else f"[{words}]"

    def _clause(self, formula: Formula, bound: Bound) -> str:
        if formula in (TRUE, FALSE):
            return "anything may be so" if formula == TRUE else "the impossible is so"
        if isinstance(core := equality(formula) or _affirmed(formula), Exceeds) and _adds_counts(core):
            return count_clause(
                core,
                core != formula,
                lambda count: self._introduce(Quantified("the", count.body, TRUE, True), bound)[0](),
                exact=isinstance(formula, And),
            )
        if found := _quantified(formula):
            match found:
                case Quantified("every", subject, Or((Not(condition), result))) if 0 in free_variables(condition):
                    found = Quantified("every", conjoin((subject, condition)), result)
            if found.words == "every" and isinstance(found.scope, Not) and not _is_best_denied(found.scope.body):
                found = found._replace(words="no", scope=found.scope.body)
            elif found.words == "every" and found.scope == FALSE:
                found = found._replace(words="no", scope=TRUE)
            inner = self._introduce(found._replace(words=found.words or "some"), bound)
            if found.scope == TRUE and found.words != "every":
                return f"there {'are' if found.plural else 'is'} {inner[0]()}"
            phrase, said = inner[0](), self._predicate(found.scope, inner, 0, plural=found.plural)
            if found.words == "every" and (clause := _sole_clause(said)):
                return f"for {phrase}, {clause}"
            return f"{phrase} {said}"
        match formula:
            case Of(name, body):
                said = self._predicate(body, (self._term(name, bound), *bound), 0, plural=_is_plural(name))
                return f"{self.name(name)} {said}"
            case Or((Not(condition), *results)):
                return f"if {self._bracketed(condition, bound)}, then {self._bracketed(disjoin(results), bound)}"
            case And(parts) | Or(parts):
                return (", and " if isinstance(formula, And) else ", or ").join(
                    self._bracketed(part, bound) for part in parts if not (isinstance(part, Of) and part.body == TRUE)
                )
            case Exceeds(Count(first), Count(second)) | Not(Exceeds(Count(first), Count(second))):
                more, fewer = (
                    self._introduce(Quantified("the", body, TRUE, True), bound)[0]() for body in (first, second)
                )
                return f"{more} {'do not ' * isinstance(formula, Not)}outnumber {fewer}"
            case Not(body) if not _is_simple(body):
                return f"it is not so that ({self._clause(body, bound)})"
        term = next(iter(_terms(formula)), None)
        if term is None:
            return "two classes have the same standard"
        return f"{self._term(term, bound)()} {self._simple(formula, bound, term, False)}"

    def _bracketed(self, formula: Formula, bound: Bound) -> str:
        words = self._clause(formula, bound)
        return f"({words})" if isinstance(formula, And | Or) and not _quantified(formula) else words

    def _predicate(self, formula: Formula, bound: Bound, own: int, *, plural: bool = False) -> str:
        """The formula as a verb phrase that is said of one variable."""
        if formula in (TRUE, FALSE):
            return finite("exist", (), plural=plural, denied=formula == FALSE)
        if _is_simple(formula) and own in _terms(formula) and _can_be_subject(formula, own):
            return self._simple(formula, bound, own, plural)
        if isinstance(formula, Some) and len(acts := _acts(formula.body, own + 1)) > 1:
            description = conjoin(part for part in conjuncts(formula.body) if part not in acts)
            inner = self._introduce(Quantified("", description, TRUE), bound)
            said = (self._predicate(act, inner, own + 1, plural=plural) for act in without_repeats(acts))
            return " and ".join(said)
        denied = isinstance(formula, Not) and isinstance(formula.body, Some)
        found = _quantified(formula.body if isinstance(formula, Not) and denied else formula, denied=denied)
        if found and _is_chain(found.scope, own + 1, denied) and 0 in free_variables(found.scope):
            scope = negate(found.scope) if denied else found.scope
            return self._predicate(scope, self._introduce(found, bound), own + 1, plural=plural)
        if isinstance(formula, And | Or) and not found and not equality(formula):
            marked = (
                _exclusive(without_repeats(formula.parts))
                if isinstance(formula, And)
                else [(part, False) for part in formula.parts]
            )
            words = [
                f"({self._predicate(part, bound, own, plural=plural)}, but not both)"
                if is_exclusive
                else self._grouped(part, bound, own, plural)
                for part, is_exclusive in marked
            ]
            words = [words[0][1:-1]] if len(words) == 1 and words[0][0] == "(" else words
            return " and ".join(words) if isinstance(formula, And) else f"either {' or '.join(words)}"
        if isinstance(formula, Not) and isinstance(formula.body, Or):
            return "neither " + " nor ".join(self._grouped(part, bound, own, plural) for part in formula.body.parts)
        if isinstance(formula, Not) and isinstance(formula.body, And):
            if len(parts := without_repeats(formula.body.parts)) == 1:
                return self._predicate(negate(parts[0]), bound, own, plural=plural)
            return f"{'are' if plural else 'is'} not one that ({self._predicate(formula.body, bound, own)})"
        return f"{'are' if plural else 'is'} such that ({self._clause(formula, bound)})"

    def _grouped(self, formula: Formula, bound: Bound, own: int, plural: bool) -> str:
        words = self._predicate(formula, bound, own, plural=plural)
        is_list = isinstance(formula, Or) or (isinstance(formula, Not) and isinstance(formula.body, Or))
        return (
            f"({words})"
            if is_list
            or (isinstance(formula, And) and not equality(formula) and len(without_repeats(formula.parts)) > 1)
            else words
        )

    def _simple(self, literal: Formula, bound: Bound, own: Term, plural: bool) -> str:
        core, denied = (literal.body, True) if isinstance(literal, Not) else (literal, False)
        if exact := equality(literal):
            core, denied = exact, True
        if isinstance(core, Same):
            other = self._term(core.right if core.left == own else core.left, bound)()
            return finite(f"be the same one as {other}", (), plural=plural, denied=denied)
        if isinstance(core, Exceeds):
            words, mode, denied = degree_phrase(
                core,
                denied,
                own,
                lambda term: self._term(term, bound)(),
                self._vocabulary,
                exact=bool(exact),
                adjectives=self._adjectives,
            )
            return finite(words, mode, plural=plural, denied=denied)
        assert isinstance(core, Atom)
        predicate = core.predicate
        slot = predicate.slots[core.terms.index(own)]
        others = {
            name: self._term(term, bound)
            for name, term in zip(predicate.slots, core.terms, strict=True)
            if name != slot
        }
        if slot == "of" and predicate.kind == "class":
            owned = others["subject"]
            words = f"have {owned()}"
            if not (owned.noun.endswith(predicate.word) or words.startswith(f"have the {predicate.word}")):
                words += f" as {inflection.with_article(predicate.word)}"
        elif predicate.word == "have" and slot == "object" and [*others] == ["subject"] and not predicate.manner:
            words = f"belong to {others['subject']()}"
        else:
            words = verb_phrase(predicate, slot, others, self._class_word(predicate, plural))
        if predicate.kind in ("phrase", "link"):
            verb, _, rest = words.partition(" ")
            words = f'{verb} "{rest}"' if predicate.kind == "phrase" and rest else f'be said to "{words}"'
        return finite(words, predicate.mode, plural=plural, denied=denied)


def _acts(body: Formula, own: int) -> list[Formula]:
    """What one variable does to the newest: said in turn: "uses a car for work and uses the car for fun"."""
    chains = (part for part in conjuncts(body) if _is_chain(part, own, denied=False) and 0 in free_variables(part))
    verbs = ((part, getattr(_innermost(part), "predicate", None)) for part in chains)
    acts = [(part, verb.word) for part, verb in verbs if verb and verb.kind == "verb" and verb.word != "have"]
    return [part for part, word in acts if word == acts[-1][1]]


def _sole_clause(predicate: str) -> str | None:
    """The clause of "is such that (...)", if nothing follows its bracket."""
    clause = predicate.removeprefix("is such that (")
    depths = accumulate((letter == "(") - (letter == ")") for letter in clause[:-1])
    return clause[:-1] if clause != predicate and clause.endswith(")") and min(depths) >= 0 else None


def _innermost(formula: Formula) -> Any:
    """What is said of the individuals that a chain of quantifiers introduces."""
    found = _quantified(formula)
    return _innermost(found.scope) if found else formula


def _relates(formula: Formula, noun: Predicate) -> bool:
    """Whether it is the noun's own relation, as "is a friend of a poet" is for "friend"."""
    atom = _innermost(formula)
    if not isinstance(atom, Atom) or len(atom.terms) != 2 or not _is_chain(formula, 0, denied=False):
        return False
    word, kind, slots, _, mode = atom.predicate
    is_own = kind == "class" and f" {noun.word}".endswith(f" {word}") and mode == noun.mode == ()
    return is_own and slots[1] != "object" and isinstance(atom.terms[0], int) and atom.terms[0] == _depth(formula)


def _depth(formula: Formula) -> int:
    found = _quantified(formula)
    return 1 + _depth(found.scope) if found else 0


def _affirmed(literal: Formula) -> Formula:
    return literal.body if isinstance(literal, Not) else literal


def _adds_counts(comparison: Exceeds) -> bool:
    return {type(comparison.left), type(comparison.right)} == {Count, Sum}


def _is_best_denied(held: Formula) -> bool:
    """ "No member must pay" would sound like a ban."""
    return isinstance(held, Exceeds) or any(
        isinstance(symbol, Predicate) and "must" in symbol.mode for symbol in symbols(held)
    )


def _is_a_name(formula: Formula) -> bool:
    return isinstance(formula, Same) and formula.left == 0 and isinstance(formula.right, Name)


def _is_plural(name: Name) -> bool:
    words = name.text.split()
    if name == Name("they", proper=False):
        return True
    is_short = not name.proper and words[0] == "the" and CLOSED.isdisjoint(words[1:])
    return is_short and any(
        wordnet.uses(stem, "noun") is not None for stem in morphology.singulars(words[-1]) if stem != words[-1]
    )


def _hedge(formula: Formula) -> bool:
    first = next(leaves(formula), None)
    return isinstance(first, Of) and isinstance(first.body, Atom) and first.body.predicate.kind == "hidden"


def _terms(literal: Formula) -> tuple[Term, ...]:
    match equality(literal) or _affirmed(literal):
        case Atom(_, terms):
            return terms
        case Same(left, right):
            return left, right
        case Exceeds(left, right):
            return tuple(side.term for side in (left, right) if isinstance(side, Degree))
    return ()


def _is_simple(formula: Formula) -> bool:
    return bool(_terms(formula))


def _can_be_subject(literal: Formula, own: int) -> bool:
    core = literal.body if isinstance(literal, Not) else literal
    if not isinstance(core, Atom):
        return True
    slot, kind = core.predicate.slots[core.terms.index(own)], core.predicate.kind
    is_passive = (
        kind == "verb"
        and (core.predicate.word != "have" or len(core.terms) == 2)
        and HOLE not in slot
        and " " not in slot
        and (slot in ("object", "to") or "object" not in core.predicate.slots)
    )
    return slot == "subject" or is_passive or (slot == "of" and kind == "class")


def _is_chain(formula: Formula, own: int, denied: bool) -> bool:
    """Whether its quantifiers can stand in the places of their variables, as in "gives every child a toy"."""
    if _is_simple(formula):
        return own in _terms(formula) and _can_be_subject(formula, own) and not isinstance(formula, Not)
    found = _quantified(formula)
    return found is not None and (isinstance(formula, Some) or not denied) and _is_chain(found.scope, own + 1, denied)


def _without_will(atom: Atom) -> Atom:
    return atom._replace(predicate=atom.predicate._replace(mode=tuple(filter("will".__ne__, atom.predicate.mode))))


def without_repeats(parts: Sequence[Formula]) -> list[Formula]:
    """ "Is a friend of Bo" need not come with "is a friend", nor "every" with "a", nor "will pay" with "pays"."""
    related = {
        (atom.predicate.word, atom.predicate.mode)
        for part in parts
        for atom in (conjuncts(part.body)[-1:] if isinstance(part, Some) else (part,))
        if isinstance(atom, Atom) and len(atom.terms) == 2 and atom.terms[0] == isinstance(part, Some)
    }
    classes = [part.predicate for part in parts if isinstance(part, Atom) and part.terms == (0,)]
    related |= {(one.word.partition(" ")[2], one.mode) for one in classes if one.kind == "class"}
    witnesses = {Some(conjoin((part.subject, part.body))) for part in parts if isinstance(part, Every)}
    presents = {present for part in parts if (present := map_atoms(part, _without_will)) != part}
    return [
        part
        for part in parts
        if part not in presents
        if not (isinstance(part, Atom) and part.terms == (0,) and (part.predicate.word, part.predicate.mode) in related)
        if part not in witnesses
    ]
