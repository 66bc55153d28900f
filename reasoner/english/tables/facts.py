"""A text together with the facts of its tables.

The reading knows the templates' words but not the rows, so that the work on a question does not grow with them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, replace
from functools import cached_property
from itertools import islice
from operator import itemgetter
from typing import Any

from reasoner.english.lexicon.tokens import spellings
from reasoner.english.listings import SOMEONE
from reasoner.english.reader import MOST_CHARACTERS, Question, ReadText
from reasoner.english.semantics.axioms import background
from reasoner.english.semantics.lowering import PERSON
from reasoner.english.semantics.vocabulary import Vocabulary
from reasoner.english.syntax.nodes import Refusal
from reasoner.english.tables import dates, rows
from reasoner.english.tables.cells import Table, name_text
from reasoner.english.tables.rows import Form
from reasoner.english.tables.templates import Template
from reasoner.english.writing.describe import Describer
from reasoner.english.writing.wording import name_of
from reasoner.errors import BadInput
from reasoner.logic.formulas import TRUE, Atom, Formula, Name, Of, Predicate, both
from reasoner.logic.premises import Premise
from reasoner.logic.structure import conjuncts, leaves, map_atoms, map_terms, symbols
from reasoner.session import Session, without_collection

_IS_PERSON = Atom(PERSON)
_LONGEST_NAME = 8  # words
_MOST_ALIKE = 50  # names that share a word with one in the text or a question
_MOST_IN_VIEW = 30  # facts about each name of a question


class Facts:
    """`reading` is the text's, with the words of the templates. `stated` has its premises, and then the tables'."""

    def __init__(self, text: ReadText, tables: Sequence[Table], session: Session) -> None:
        self._text, self._tables, self._seconds = text, tables, session.seconds
        self.reading = text
        self.samples: list[Premise] = []  # the first fact of each form
        self.names: dict[Name, str] = {}  # in the tables, each with its spelling
        self._facts: list[Premise] = []
        self._background: list[Premise] = []
        self._about: dict[Name, list[Premise]] = defaultdict(list)
        self._from_cells = Vocabulary(text.vocabulary.lexicon, durations=dict(text.vocabulary.durations))
        if tables:
            with without_collection():
                self._read([form for table in tables for form in rows.forms_of(table, text, session)], session)
        self.stated = (*self.reading.stated, *self._facts) if tables else text.stated

    def with_table(self, table: Table, session: Session) -> "Facts":
        return Facts(self._text, [*self._tables, table], session)

    @property
    def premises(self) -> list[Premise]:
        return [*self.stated, *self.reading.background, *self._background]

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """With every word and name of the rows."""
        return self.reading.vocabulary.joined(replace(self._from_cells, names=self.names))

    def everyone(self, asked: Question) -> dict[Name, str]:
        """The proper names of the text, the tables and a question, as formulas have them, each with its spelling."""
        describer, constants = Describer(asked.vocabulary), self.reading.conventions.constants
        own = (name for name in asked.vocabulary.names if name.proper and name != SOMEONE)
        spelled = {name: describer.name(name) for name in own}
        listed = {name: words for name, words in spelled.items() if name not in self.names} | self.names
        return {constants.get(name, name): words for name, words in listed.items()} if constants else listed

    def with_words(self, further: Vocabulary, session: Session) -> "Facts":
        return Facts(self._text.with_words(further), self._tables, session)

    def under(self, reading: ReadText) -> "Facts":
        """These facts under the conventions of a question's reading, which may keep persons apart from things."""
        return (
            self
            if reading.conventions.persons_apart == self.reading.conventions.persons_apart
            else self._with_persons_apart
        )

    @cached_property
    def _with_persons_apart(self) -> "Facts":
        return Facts(self._text.with_persons_apart, self._tables, Session(self._seconds))

    def _read(self, forms: list[Form], session: Session) -> None:
        words = _words_of(forms, self._text.vocabulary)
        self.names = self._names_of(forms)
        for form in forms:
            session.check()
            template = self._template(form, self._text)
            for alike in _by_classes(form):
                # Building a formula records its classes and dates, which the reader has not seen.
                template.formula(alike[0].values)
        words = words.joined(replace(self._from_cells, durations={}))
        similar = self._alike(word for name in self._text.vocabulary.names for word in name.text.split())
        words.names |= {name: self.names[name] for name in similar}
        self.reading = self._text.with_words(words)
        templates = [self._template(form, self.reading) for form in forms]
        for form, template in zip(forms, templates, strict=True):
            self._state(form, template, session)
        self._facts.sort(key=_row_order(self._tables))
        self.reading = self.reading.with_words(
            Vocabulary(words.lexicon, durations=self._from_cells.durations), lower=False
        )
        self._spell_out_dates()
        for fact in self._facts:
            if type(subject := conjuncts(fact.formula)[0] if fact.formula != TRUE else None) is Of:
                self._about[subject.name].append(fact)
        self._facts += self._closures(forms, templates)
        if self.reading.conventions.persons_apart:
            self._add_persons(forms, templates)

    def _template(self, form: Form, reading: ReadText) -> Template:
        return Template(form.sentence.text, form.sentence.slots, form.probe, form.others, reading, self._from_cells)

    def _names_of(self, forms: list[Form]) -> dict[Name, str]:
        """In the order of the rows."""
        found: list[tuple[int, int, str, str]] = []
        for form in forms:
            table = next(at for at, table in enumerate(self._tables) if table is form.table)
            for model, spelling in form.probe.words.names.items():
                slots = [at for at in _name_slots(form) if form.sentence.slots[at].probe.lower() in model.text]
                text, spelled = (_with_fields(words, form, slots) for words in (model.text, spelling or model.text))
                for number, cells, values in form.rows if model.proper and slots else ():
                    found.append((table, number, text.format(*values), spelled.format(*cells)))
        first: dict[str, str] = {}
        for _, _, text, spelled in sorted(found, key=itemgetter(0, 1)):
            first.setdefault(text, spelled)
        return {Name(text): spelled for text, spelled in first.items()}

    def _state(self, form: Form, template: Template, session: Session) -> None:
        table, sentence, model = form.table, form.sentence, template.premise
        columns = tuple(table.columns[slot.column] for slot in sentence.slots)
        write = sentence.writer()
        for done, (number, cells, values) in enumerate(form.rows):
            if not done % 256:
                session.check()
            try:
                template.note(values)
            except Refusal as refusal:
                where = rows.place(table, number, [slot.column for slot in sentence.slots])
                raise BadInput(f"{where}: {refusal.reason}. {refusal.advice}") from None
            # Presuppositions that are the same for every row go with the first alone.
            taken = template.presuppositions(values) if template.has_own_presuppositions or not done else ()
            formula = template.formula(values)
            text = write(cells)
            self._facts.append(
                Premise(text, number, formula, taken, model.assumptions, source=table.source, columns=columns)
            )
            if not done:
                self.samples.append(self._facts[-1])

    def _spell_out_dates(self) -> None:
        """Adds to each fact what its date implies, which is quicker than a rule for each of thousands of dates."""
        known, implied = self.reading.vocabulary, defaultdict(list)
        if not self._from_cells.limits:
            return
        for atom, result in dates.consequences(self._from_cells, known, known.predicates, self.reading.usage):
            implied[atom.predicate].append((atom.terms, result))
        made: dict[Atom, Formula] = {}

        def spelled_out(atom: Atom) -> Formula:
            if atom.predicate in implied and atom not in made:
                results = [(dict(zip(terms, atom.terms, strict=True)), result) for terms, result in implied[atom[0]]]
                made[atom] = both(atom, *(map_terms(result, places) for places, result in results))
            return made.get(atom, atom)

        for at, fact in enumerate(self._facts if implied else ()):
            if (
                fact.columns in self._dated_columns
                and (formula := map_atoms(fact.formula, spelled_out)) != fact.formula
            ):
                self._facts[at] = replace(fact, formula=formula)

    @cached_property
    def _dated_columns(self) -> set[tuple[str, ...]]:
        limits = self._from_cells.limits.keys()
        return {fact.columns for fact in self.samples if not limits.isdisjoint(symbols(fact.formula))}

    def _closures(self, forms: list[Form], templates: list[Template]) -> list[Premise]:
        found: dict[Predicate, Premise] = {}
        for form, template in zip(forms, templates, strict=True):
            if not (table := form.table).closed:
                continue
            examples = [alike[0].values for alike in _by_classes(form)]
            for values in examples if _class_slots(form) else [template.second_values()]:
                for predicate in _stated_of_names(template.formula(values)):
                    if predicate not in self._from_cells.limits and predicate != PERSON:
                        arity = len(predicate.slots)
                        atom: Formula = Atom(predicate, tuple(reversed(range(arity))))
                        closes = (*(TRUE for _ in range(arity - 1)), atom)
                        text = f'{table.source or "The table"} is closed: "{name_of(predicate)}" holds of no others.'
                        found.setdefault(predicate, Premise(text, table.line, TRUE, source=table.origin, closes=closes))
        return list(found.values())

    def _add_persons(self, forms: list[Form], templates: list[Template]) -> None:
        """Decides which names are persons. One made-up row of each form is read, and the result holds for all rows."""
        things: set[Name] = set()
        known = self.reading.vocabulary
        examples = [
            (template, list(alike[0].values), at, alike)
            for form, template in zip(forms, templates, strict=True)
            for alike in _by_classes(form)
            for at in _name_slots(form)
        ]
        samples, subjects = [], []
        for number, (template, values, at, _) in enumerate(examples):
            values[at] = f"zq{number}z"
            samples.append(Premise("", None, template.formula(values), template.presuppositions(values)))
            subjects.append([name for name in _names_in(samples[-1]) if name.proper and values[at] in name.text])
        words = replace(known, names={name: "" for names in subjects for name in names})
        axioms = {
            axiom.formula for axiom in background(words, self.reading.usage, {}, [*self.reading.stated, *samples])
        }
        for (_, values, at, alike), names in zip(examples, subjects, strict=True):
            for name in (name for name in names if Of(name, _IS_PERSON) not in axioms):
                things.update(Name(name.text.replace(values[at], row.values[at])) for row in alike)
        kept = [axiom for axiom in self.reading.background if _person_in(axiom.formula) not in things]
        self.reading = replace(self.reading, background=tuple(kept))
        self._background = [
            Premise(f'"{name.text}" is taken to be a person', None, Of(name, _IS_PERSON), background=True)
            for name in self.names
            if name not in things and name not in known.names
        ]

    @cached_property
    def _by_word(self) -> dict[str, list[Name]]:
        found = defaultdict(list)
        for name in self.names:
            if " " in name.text:
                for word in name.text.split():
                    found[word].append(name)
        return found

    def _alike(self, words: Iterable[str]) -> Iterator[Name]:
        """Names of the tables that one of the words may be, or be a part of."""
        for word in dict.fromkeys(words):
            yield from [Name(word)] * (Name(word) in self.names)
            if not word.isalpha() or len(self._by_word.get(word, ())) <= _MOST_ALIKE:
                yield from islice(self._by_word.get(word, ()), _MOST_ALIKE)
            else:
                yield self._by_word[word][0]  # enough to leave it open who is meant

    def question(self, text: str) -> Question:
        """Read with the names that it mentions in view, and what the tables say of them."""
        if not self._tables:
            return self.reading.question(text)
        words = [name_text(word) for word in spellings(text[:MOST_CHARACTERS])]
        spans = (words[start:end] for start in range(len(words)) for end in range(start + 1, start + _LONGEST_NAME))
        named = [name for span in spans if (name := Name(" ".join(span))) in self.names]
        facts = [fact for name in dict.fromkeys(named) for fact in self._about.get(name, ())[:_MOST_IN_VIEW]]
        mentioned = [symbol for fact in facts for symbol in symbols(fact.formula)]
        parts = {word for name in named for word in name.text.split()}
        names = [*named, *self._alike(word for word in words if word not in parts), *mentioned]
        limits = {key: self._from_cells.limits[key] for key in mentioned if key in self._from_cells.limits}
        known = self.reading.vocabulary
        in_view = Vocabulary(
            known.lexicon,
            predicates={key: self._from_cells.predicates[key] for key in limits},
            names={name: self.names[name] for name in names if name in self.names},
            limits=limits,
            unlicensed=self._from_cells.unlicensed if limits else {},
        )
        view = self.reading.with_words(in_view, lower=False)
        asked = replace(view, stated=(*view.stated, *facts)).question(text)
        needs_rows = not all(map(self._is_in_view, leaves(asked.premise.formula)))
        taken = [
            *(
                dates.for_question(self._from_cells, view.vocabulary, asked.vocabulary, view.usage)
                if needs_rows
                else ()
            ),
            *(part for part in asked.premise.presuppositions if _person_in(part.formula) not in self.names),
        ]
        return asked._replace(premise=replace(asked.premise, presuppositions=tuple(taken)))

    def _is_in_view(self, statement: Formula) -> bool:
        """Whether it speaks only of classes of one name, all of whose facts a question sees."""
        if not isinstance(statement, Of) or not 0 < len(self._about.get(statement.name, ())) <= _MOST_IN_VIEW:
            return False
        return all(isinstance(unit, Atom) and unit.terms == (0,) for unit in leaves(statement.body))


def _name_slots(form: Form) -> list[int]:
    return [at for at, slot in enumerate(form.sentence.slots) if slot.kind != "class" and not slot.is_figure]


def _class_slots(form: Form) -> list[int]:
    return [at for at, slot in enumerate(form.sentence.slots) if slot.kind == "class"]


def _by_classes(form: Form) -> list[list[rows.FilledRow]]:
    groups, classes = defaultdict(list), _class_slots(form)
    for row in form.rows if classes else ():
        groups[tuple([row.values[at] for at in classes])].append(row)
    return list(groups.values()) if classes else [form.rows] * bool(form.rows)


def _with_fields(words: str, form: Form, slots: list[int]) -> str:
    for at in slots:
        probe = form.sentence.slots[at].probe
        words = words.replace(probe, f"{{{at}}}").replace(probe.lower(), f"{{{at}}}")
    return words


def _words_of(forms: list[Form], known: Vocabulary) -> Vocabulary:
    """The vocabulary of the templates, without the entries that come from a probe."""
    words = Vocabulary(known.lexicon)
    for form in forms:
        probes = [slot.probe.lower() for slot in form.sentence.slots]
        varying = {key for other in form.others.values() for key in form.probe.words.limits.keys() - other.words.limits}
        for table in (field.name for field in fields(words)[1:] if field.name != "durations"):
            entries: dict[Any, Any] = getattr(form.probe.words, table)
            getattr(words, table).update(
                (key, value)
                for key, value in entries.items()
                if key not in varying and not any(probe in repr(key).lower() for probe in probes)
            )
    return words


def _row_order(tables: Sequence[Table]) -> Any:
    order = {table.source: at for at, table in reversed(list(enumerate(tables)))}
    return lambda fact: (order[fact.source], fact.line)


def _names_in(premise: Premise) -> list[Name]:
    return [symbol for symbol in symbols(premise.formula) if isinstance(symbol, Name)]


def _person_in(formula: Formula) -> Name | None:
    return formula.name if isinstance(formula, Of) and formula.body == _IS_PERSON else None


def _stated_of_names(formula: Formula) -> Iterator[Predicate]:
    for part in conjuncts(formula):
        if isinstance(part, Of):
            yield from _stated_of_names(part.body)
        elif isinstance(part, Atom):
            yield part.predicate
