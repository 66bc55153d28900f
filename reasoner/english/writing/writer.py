"""Writes formulas as English. A sentence is given only if the reader takes it for the same formula."""

import re
from collections.abc import Hashable, Iterator
from fractions import Fraction

from reasoner.english.lexicon.quantifiers import RELATION_WORDS
from reasoner.english.writing.phrasebook import Forms, Phrasebook
from reasoner.logic.formulas import And, Every, Formula, Name, Not, Of, Or, Relation, Share, Some, both, negate
from reasoner.logic.structure import conjuncts


class Writer(Phrasebook):
    def write(self, formula: Formula) -> str | None:
        for sentence in self._sentences(formula):
            sentence = f"{sentence[0].upper()}{sentence[1:]}."
            if (found := self.reading.formula_of(sentence)) is not None and _unordered(found) == _unordered(formula):
                return sentence
        return None

    def name(self, name: Name) -> str:
        """As the text spells it."""
        return self.describer.name(name)

    def label(self, held: Formula) -> str:
        """A few words for a property: its noun, or else what is said of its members."""
        if held in self.phrases and (noun := self.phrases[held].noun):
            return noun.singular
        forms = self.verb_phrase(held) or self.subject(held)
        return (forms.singular if forms else self.describer.property(held)).removeprefix("is ")

    def verb_phrase(self, held: Formula) -> Forms | None:
        if held in self.phrases:
            return self.phrases[held].affirmed
        return self.phrases[negate(held)].denied if negate(held) in self.phrases else None

    def subject(self, held: Formula) -> Forms | None:
        """A noun, with what else it has in a relative clause."""
        parts = [held] if self.verb_phrase(held) else list(conjuncts(held))
        head = next((part for part in parts if part in self.phrases and self.phrases[part].noun), None)
        noun = (head is not None and self.phrases[head].noun) or Forms("thing", "things")
        others = [self.verb_phrase(part) for part in parts if part != head]
        clauses = [forms for forms in others if forms]
        if len(clauses) < len(others):
            return None
        return (
            Forms(*(f"{word} that {' and '.join(said)}" for word, *said in zip(noun, *clauses, strict=True)))
            if clauses
            else noun
        )

    def _sentences(self, formula: Formula) -> Iterator[str]:
        match formula:
            case Of(name, body) if verb := self.verb_phrase(body):
                yield f"{self.name(name)} {verb.singular}"
            case Every(subject, body):
                quantifier, body = (
                    ("no", body.body) if isinstance(body, Not) and body.body in self.phrases else ("every", body)
                )
                if (among := self.subject(subject)) and (verb := self.verb_phrase(body)):
                    yield re.sub(r"^(every|no) thing", r"\1thing", f"{quantifier} {among.singular} {verb.singular}")
            case Some(body):
                parts = conjuncts(body)
                for cut in range(1, len(parts)):
                    if (among := self.subject(both(*parts[:cut]))) and (verb := self.verb_phrase(both(*parts[cut:]))):
                        yield f"some {among.plural} {verb.plural}"
                        yield f"some {among.singular} {verb.singular}"
            case Share(subject, Not(body), above):
                yield from self._shares(subject, body, "<", 1 - above)
            case Share(subject, body, above):
                yield from self._shares(subject, body, ">", above)
            case Not(Share(subject, Not(body), above)):
                yield from self._shares(subject, body, ">=", 1 - above)
            case Not(Share(subject, body, above)):
                yield from self._shares(subject, body, "<=", above)
            case And((Not(Share()), Not(Share(subject, body, above)))):
                yield from self._shares(subject, body, "=", above)

    def _shares(self, subject: Formula, body: Formula, relation: Relation, fraction: Fraction) -> Iterator[str]:
        among, verb = self.subject(subject), self.verb_phrase(body)
        if among is None or verb is None:
            return
        if (relation, fraction) == (">", Fraction(1, 2)):
            yield f"most {among.plural} {verb.plural}"
        in_decimals = 10**8 % fraction.denominator == 0
        amount = f"{float(100 * fraction):.8f}".rstrip("0").rstrip(".") + "% of"
        amount = amount if in_decimals else f"{fraction.numerator} out of {fraction.denominator}"
        for article in ("", "the "):
            yield f"{RELATION_WORDS[relation]} {amount} {article}{among.plural} {verb.plural}"


def _unordered(formula: Formula) -> Hashable:
    """Equal for formulas that differ only in the order of what "and" and "or" join."""
    match formula:
        case And(parts) | Or(parts):
            return type(formula).__name__, frozenset(map(_unordered, parts))
        case Not(body) | Some(body):
            return type(formula).__name__, _unordered(body)
        case Of(name, body):
            return name, _unordered(body)
        case Every(subject, body) | Share(subject, body, _):
            return getattr(formula, "above", None), _unordered(subject), _unordered(body)
    return formula
