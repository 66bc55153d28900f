"""Whole sentences: clauses, "there is", and sentences joined to each other."""

from collections.abc import Callable
from functools import partial

from reasoner.english.lexicon import quantifiers
from reasoner.english.lexicon.lists import word_list
from reasoner.english.semantics.composition.chances import with_chances
from reasoner.english.semantics.composition.context import Context, Habit, Role, Scope, Source, bind, join, say, state
from reasoner.english.semantics.composition.enumerations import listed_item
from reasoner.english.semantics.composition.groups import plural_clause
from reasoner.english.semantics.composition.nominals import traits_of
from reasoner.english.semantics.composition.noun_phrases import is_among, members
from reasoner.english.semantics.composition.predicates import collective_verb, force_of, is_collective, split_frequency
from reasoner.english.semantics.composition.variables import declared
from reasoner.english.semantics.composition.verbs import is_negative
from reasoner.english.semantics.drs import (
    ALL,
    HOW_MANY,
    Alternatives,
    Box,
    Cardinality,
    Duplex,
    Implication,
    Inequality,
    Introduction,
    Negation,
    Sort,
    Term,
    Traits,
)
from reasoner.english.semantics.usage import is_bare_singular
from reasoner.english.syntax import nodes
from reasoner.english.syntax.nodes import (
    EVERY,
    SITUATION,
    Clause,
    Conditional,
    Coordination,
    Determined,
    Determiner,
    Leaf,
    Modal,
    Negated,
    Pronoun,
    Proper,
    Refusal,
)
from reasoner.english.trees import find, rewrite, walk

_WEATHER = word_list("verbs", "of weather")
_OF_SURROUNDINGS = word_list("adjectives", "of surroundings")
_FORBIDDING = {"shall": "may", "must": "may", "should": "advisedly"}
THIRD_PERSON = frozenset("he she it they him her them his its their".split())


def compose(tree: nodes.Sentence, source: Source) -> Box:
    """The box of a sentence. "You" and letters such as X range over everyone in all of it."""
    context, texts = Context(source), source.words.texts
    tree = with_chances(tree, context)
    rules = find(tree, Conditional)
    tree, variables = declared(tree, context) if rules or isinstance(tree, nodes.Variables) else (tree, [])
    source.is_past = isinstance(tree, Clause) and isinstance(tree.predicate, Modal) and tree.predicate.mode == "past"
    if rules:
        indefinites = [
            phrase.nominal.head for phrase in find(rules[0], Determined) if phrase.determiner.kind in ("a", "any")
        ]
        source.indefinites = frozenset(head.text for head in indefinites if type(head) is Leaf)
    speaks_to_you = any(is_you(clause.subject) for clause in find(tree, Clause))
    if speaks_to_you or (rules and not {"you", "your"}.isdisjoint(texts)):
        you = source.variables["you"] = source.referent(-1)
        variables.insert(0, Introduction(you, (Sort(you, True),), Traits("you", animate=True, role="owner")))
    if not variables:
        return state(tree, context)
    if isinstance(tree, Clause) and is_you(tree.subject) and (often := split_frequency(tree.predicate, context)):
        result = state(tree._replace(predicate=often[2]), context)
        return (Implication("if", (), result, shared=tuple(variables), share=often[0], words="you"),)
    match state(tree, context._replace(embedded=not isinstance(tree, Conditional))):
        case (Implication() as rule,):
            return (rule._replace(shared=(*variables, *rule.shared)),)
        case box:
            return (Implication("if", (), box, shared=tuple(variables)),)


def is_you(phrase: nodes.NounPhrase) -> bool:
    return type(phrase) is Pronoun and phrase.form == "you"


def has_expletive_subject(clause: Clause) -> bool:
    """Whether the subject is the "it" of "it rains" or "it is easy to see"."""
    if type(clause.subject) is not Pronoun or clause.subject.form != "it":
        return False
    leaves = find(clause.predicate, Leaf)
    core = clause.predicate
    while isinstance(core, Negated | Modal | nodes.Copula | nodes.Frequency):
        core = core.predicate
    is_adjective = isinstance(core, nodes.Whole) or (isinstance(core, nodes.Verb) and core.voice == "adjective")
    is_extraposed = is_adjective and leaves[0].tag == "ADJ" and any(leaf.text in ("to", "that") for leaf in leaves[1:2])
    return bool(leaves) and (leaves[0].text in _WEATHER or is_extraposed)


@state.register
def state_clause(clause: Clause, context: Context, proviso: Scope | None = None) -> Box:
    subject, predicate, asked = clause
    if (ruled := as_prohibition(clause, context, partial(state_clause, context=context, proviso=proviso))) is not None:
        return ruled
    if isinstance(subject, Determined) and subject.nominal.after and subject.determiner.quantity is quantifiers.ALL:
        # "Whoever smokes will cough"
        predicate = predicate if context.source.asking or context.embedded else with_present_tense(clause).predicate
    if has_expletive_subject(clause):
        subject = nodes.Known(SITUATION)
    elif (name := listed_item(subject, context, compared=True)) and any(
        isinstance(node, nodes.Comparison | nodes.Superlative) for node in walk(predicate)
    ):
        subject = nodes.Known(name)
    if isinstance(subject, Coordination | Determined) and (special := plural_clause(clause, context)) is not None:
        return special
    if isinstance(subject, Determined) and not context.variables and _is_general(subject, predicate):
        subject = Determined(EVERY, subject.nominal)
    if asked and isinstance(subject, Determined) and subject.determiner.kind == "any":
        subject = subject._replace(determiner=Determiner("some"))  # "Does anyone smoke?"
    inner = context._replace(peers=subject, variables=False, denied=context.denied or is_negative(subject))

    def scope_of(said: nodes.Predicate) -> Scope:
        return lambda term: say(said, term, inner._replace(subject=term))

    often = split_frequency(predicate, context)
    habit = often and Habit(often[0], often[1], scope_of(often[2]))
    is_plural = isinstance(subject, Coordination | Pronoun) or (
        isinstance(subject, Determined) and subject.nominal.plural
    )
    collective = is_plural and is_collective(predicate, context)
    role = Role(
        "subject", "event" if _is_done_by_one(subject, predicate) else force_of(predicate), habit, collective, proviso
    )
    outer = context._replace(subject=None) if context.subject else context
    if not _is_several(subject) or habit:
        box = bind(subject, scope_of(predicate), role, outer)
        is_ambient = subject == Pronoun("it", 0) and not context.embedded and _is_ambient(predicate)
        return (Alternatives(("it",), (box, scope_of(predicate)(SITUATION))),) if is_ambient else box
    together = scope_of(Modal("together", None, predicate))
    if collective and isinstance(subject, Determined) and subject.determiner.kind == "count":
        return bind(subject, together, role, outer)  # "Five sailors are a crew"
    each = bind(subject, scope_of(predicate), role, outer)
    verb = collective_verb(predicate, context)
    if collective or verb is None or (verb == "have" and isinstance(subject, Determined)):  # "50 have a degree"
        return each
    as_one = scope_of(predicate) if isinstance(subject, Coordination) else together
    jointly = bind(subject, as_one, role._replace(collective=isinstance(subject, Coordination)), outer)
    return (Alternatives(("together", verb), (each, jointly)),)


def as_prohibition(
    clause: Clause, context: Context, meaning: Callable[[Clause], Box], *, only_if: bool = False
) -> Box | None:
    """ "No boat shall anchor" forbids it, where "no boat has to" does not.

    With "must" either may be meant, and so with "only boats shall" and "shall ... only if".
    """
    subject, predicate, _ = clause
    subject = subject.phrase if isinstance(subject, nodes.Excepting) else subject
    is_none = getattr(getattr(subject, "determiner", None), "quantity", None) is quantifiers.NONE
    is_none = is_none or getattr(subject, "connective", "") == "nor"
    if not (isinstance(predicate, Modal) and predicate.span[1] and predicate.mode in ("must", "should")):
        return None
    word = context.source.words.texts[predicate.span[0]]
    if word not in _FORBIDDING or not (is_none or (word == "shall" and (only_if or isinstance(subject, nodes.Only)))):
        return None
    forbidding = meaning(clause._replace(predicate=predicate._replace(mode=_FORBIDDING[word])))
    if is_none and word != "must":
        return forbidding
    exempting = meaning(clause._replace(predicate=predicate._replace(span=(0, 0))))
    return (Alternatives(("no must",), (forbidding, exempting)),)


def _is_done_by_one(subject: nodes.NounPhrase, predicate: nodes.Predicate) -> bool:
    """ "Containers are run by Kubernetes" says no more than "Kubernetes runs containers"."""
    match subject, predicate:
        case Determined(Determiner("bare"), nodes.Nominal(after=())), nodes.Copula(
            nodes.Verb(_, _, (nodes.Argument("by", agent),), "passive")
        ):
            return isinstance(agent, Proper) or (isinstance(agent, Determined) and agent.determiner.kind == "the")
    return False


def _is_several(subject: nodes.NounPhrase) -> bool:
    """Whether the subject is several particular individuals, who could act together."""
    if isinstance(subject, Coordination):
        return (
            subject.connective == "and"
            and not subject.bracketed
            and all(isinstance(part, Proper) or is_bare_singular(part) for part in subject.parts)
        )
    if not isinstance(subject, Determined) or not subject.nominal.plural:
        return False
    kind, quantity, _ = subject.determiner
    return kind == "the" or (kind == "count" and getattr(quantity, "bare", False))


def _is_ambient(predicate: nodes.Predicate) -> bool:
    return any(adjective.word.text in _OF_SURROUNDINGS for adjective in find(predicate, nodes.Adjective))


def _is_general(subject: Determined, predicate: nodes.Predicate) -> bool:
    """ "The whale is a kind of mammal" and "a number is either odd or even" are about every one."""
    core = predicate.predicate if isinstance(predicate, nodes.Copula) else predicate
    if subject.determiner.kind == "the" and isinstance(core, nodes.Being) and isinstance(core.phrase, Determined):
        return core.phrase.determiner.words == "kind of" and subject.nominal.owner is None
    is_choice = any(listed.bracketed and listed.connective in ("or", "xor") for listed in find(predicate, Coordination))
    is_timeless = not any(modal.force == "event" for modal in find(predicate, Modal))
    return subject.determiner.kind == "a" and is_choice and is_timeless and not find(subject, Proper)


@state.register
def _existence(node: nodes.Existence, context: Context) -> Box:
    """ "There is a boy walking" says what "a boy is walking" says."""
    phrase = node.phrase
    if isinstance(phrase, Coordination):
        return join(phrase, lambda part, inner: _existence(node._replace(phrase=part), inner), context)
    if isinstance(phrase, Determined) and phrase.determiner.kind == "share" and phrase.determiner.words != "no":
        raise Refusal(node.position, "a share of what?", 'Name the class and the property: "Few poets smoke."')
    inner = context._replace(variables=False, denied=context.denied or is_negative(phrase))
    if not node.mode or not isinstance(phrase, Determined):
        return bind(phrase, lambda _: (), Role("subject"), inner)
    nominal = phrase.nominal
    if nominal.after and node.mode == "past":
        last = nominal.after[-1]
        said = last if find(last, Modal)[:1] == [last] and last.mode == "past" else Modal("past", None, last)
        phrase = phrase._replace(nominal=nominal._replace(after=nominal.after[:-1]))
        return bind(phrase, lambda term: say(said, term, inner._replace(subject=term)), Role("subject"), inner)
    return bind(
        phrase, lambda _: (), Role("subject"), inner if node.mode == "past" else inner._replace(unreal=(node.mode,))
    )


@state.register
def _denial(node: nodes.Denial, context: Context) -> Box:
    return (Negation(state(node.sentence, context.under_negation()._replace(variables=False))),)


@state.register
def _listed(node: Coordination, context: Context) -> Box:
    """In "Either a number is odd or it is even", the subject of the first part is that of the whole."""
    subjects = [getattr(part, "subject", None) for part in node.parts]
    is_echoed = all(isinstance(subject, Pronoun) and subject.form in THIRD_PERSON for subject in subjects[1:])
    if node.connective in ("or", "xor") and is_echoed and as_variable(subjects[0]):
        choice = node._replace(parts=tuple(part.predicate for part in node.parts), bracketed=True)
        return state_clause(Clause(subjects[0], choice), context)
    return join(node, state, context)


@state.register
def _variables(node: nodes.Variables, context: Context) -> Box:
    raise Refusal(
        node.letters[0].position, "variables are declared in the middle here", "Begin the sentence with them."
    )


@state.register
def _binding(node: nodes.Binding, context: Context) -> Box:
    def scope(term: Term) -> Box:
        return state(node.sentence, context._replace(embedded=True))

    return bind(node.phrase, scope, Role("subject", "rule"), context)


def as_variable(subject: nodes.NounPhrase) -> nodes.NounPhrase | None:
    """The subject of a rule as an indefinite: "every poet sings if ..." is about any poet."""
    match subject:
        case Determined(Determiner("the"), nodes.Nominal(owner=Determined(Determiner("a" | "any"))) as nominal):
            return Determined(Determiner("a"), nominal)  # "A member's account is blocked if ..."
        case Determined(determiner, nominal):
            is_general = determiner.kind in ("a", "any") or (determiner.kind in ("bare", "the") and nominal.plural)
            is_universal = determiner.quantity in (quantifiers.ALL, quantifiers.NONE) or determiner.kind == "some"
            is_universal = is_universal and (
                determiner.kind != "some" or getattr(nominal.head, "text", "") in ("person", "thing")
            )
            return Determined(Determiner("a"), nominal) if is_general or is_universal else None
        case nodes.Excepting(phrase):
            inner = as_variable(phrase)
            return inner and subject._replace(phrase=inner)
    return None


def with_present_tense(sentence: nodes.Sentence) -> nodes.Sentence:
    """Adds the present tense to a rule's result, whose "will" marks a consequence and not the future."""
    if isinstance(sentence, Coordination):
        return sentence._replace(parts=tuple(map(with_present_tense, sentence.parts)))
    if not isinstance(sentence, Clause) or not any(modal.mode == "will" for modal in find(sentence.predicate, Modal)):
        return sentence
    present = rewrite(
        sentence.predicate, lambda node: node.predicate if type(node) is Modal and node.mode == "will" else node
    )
    if find(present, nodes.Frequency):
        return sentence
    return sentence._replace(predicate=Coordination("and", (sentence.predicate, present)))


@state.register
def _definition(node: nodes.Definition, context: Context) -> Box:
    def inclusion(narrow: nodes.NounPhrase, wide: nodes.NounPhrase) -> Duplex:
        referent = context.source.referent(node.term.span[0])
        inner = context._replace(subject=referent)
        traits = traits_of(node.term, Role("subject"), context)._replace(plural=False)
        return Duplex(ALL, referent, is_among(narrow, referent, inner), is_among(wide, referent, inner), traits)

    term = Determined(Determiner("a"), node.term)
    return inclusion(term, node.phrase), inclusion(node.phrase, term)


@state.register
def _count_comparison(node: nodes.CountComparison, context: Context) -> Box:
    first, second = (Cardinality(*members(nominal, Role(), context)[:2]) for nominal in (node.first, node.second))
    return (Inequality(first, node.relation, second),)


@state.register
def _arithmetic(node: nodes.Arithmetic, context: Context) -> Box:
    return (Inequality(node.left.value, node.relation, node.right.value),)


@state.register
def _how_many(node: nodes.HowMany, context: Context) -> Box:
    referent, restrictor, traits = members(node.nominal, Role("subject"), context)
    scope = say(node.predicate, referent, context._replace(subject=referent))
    return (Duplex(HOW_MANY, referent, restrictor, scope, traits, presupposes="firmly"),)
