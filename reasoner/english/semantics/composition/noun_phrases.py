"""What a noun phrase does with its scope: names, pronouns, definites, indefinites, shares and counts."""

from typing import Literal

from reasoner.english.lexicon import entries, quantifiers, wordnet
from reasoner.english.lexicon.inflection import with_article
from reasoner.english.lexicon.lists import word_list
from reasoner.english.lexicon.measures import Amount
from reasoner.english.lexicon.tokens import TITLES
from reasoner.english.semantics.composition.bounding import is_factual
from reasoner.english.semantics.composition.context import Context, Role, Scope, bind, join, say
from reasoner.english.semantics.composition.enumerations import enumerated, listed_item
from reasoner.english.semantics.composition.nominals import (
    Part,
    alternatives,
    describe,
    head_noun,
    is_a,
    names_one_thing,
    traits_of,
)
from reasoner.english.semantics.drs import (
    ALL,
    Alternatives,
    Anaphor,
    Aside,
    Box,
    Cardinality,
    Duplex,
    Evidence,
    Identity,
    Inequality,
    Introduction,
    Mention,
    Negation,
    Note,
    Presupposed,
    Referent,
    Remainder,
    Term,
    Traits,
    group_of,
)
from reasoner.english.semantics.usage import bare_words, is_bare_singular, items_of, name_key
from reasoner.english.syntax import nodes
from reasoner.english.syntax.nodes import (
    Coordination,
    Determined,
    Determiner,
    Leaf,
    Modifier,
    Nominal,
    NounPhrase,
    Pronoun,
    Proper,
    Refusal,
    Words,
)
from reasoner.english.trees import find
from reasoner.logic.formulas import Name

_SPEAKERS = {
    **dict.fromkeys(("i", "me", "my", "mine", "myself"), "i"),
    **dict.fromkeys(("we", "us", "our", "ours", "ourselves"), "we"),
    **dict.fromkeys(("you", "your", "yours", "yourself"), "you"),
    **{word: word for word in ("this", "that", "these", "those")},
}
_SUBJECT_FORMS = {"him": "he", "his": "he", "her": "she", "hers": "she", "its": "it", "them": "they", "their": "they"}
_ORDINALS = word_list("function-words", "ordinals") | {"same", "other", "last"}
_UNCERTAIN = ("probably", "kind of", "sort of", "pretty much", "with ")
_AUXILIARIES = word_list("function-words", "auxiliaries")
_ALMOST_NEGATIVE = frozenset({"rarely", "seldom", "hardly", "barely", "scarcely", "before", "how"})
_SCORES = frozenset({"points", "marks"})  # counted exactly: whoever scored 85 points did not score 78
_MANY = next(row for row in quantifiers.QUANTIFIERS if row.threshold == "many")


def individual(term: Term, scope: Scope, role: Role, context: Context) -> Box:
    """Applies the scope to one individual. Its frequency adverb is evidence; with "probably", nothing is asserted."""
    habit = role.habit
    if habit is None or context.embedded or habit.amount == ALL:
        return scope(term)
    is_uncertain = habit.adverb.startswith(_UNCERTAIN)
    if not context.source.asking:
        return (Evidence(habit.plain(term), term, habit.amount, habit.adverb), *(() if is_uncertain else scope(term)))
    if not is_uncertain and (context.usage.adverbs or habit.adverb not in ("sometimes", "occasionally")):
        return scope(term)
    note = Note(f'"{habit.adverb}" is left out of the question: the probability takes its place')
    return (note, Negation(habit.plain(term))) if habit.amount.is_upper_bound else (note, *habit.plain(term))


def name_of(words: Words) -> Name:
    return Name(name_key(words))


def _named(words: Words, plural: bool, scope: Scope, role: Role, context: Context) -> Box:
    name = name_of(words)
    if (variable := context.source.variables.get(name.text)) is not None:
        return scope(variable)
    first = name.text.partition(" ")[0]
    is_label = any(map(str.isdigit, name.text)) or len(name.text) == 1
    gender = entries.gender(first)
    animate = True if gender or first in TITLES else False if is_label else None
    spelling = " ".join(leaf.spelling or leaf.text for leaf in words.leaves)
    spelling = spelling.replace(" 's", "'s").replace(" ’s", "’s").replace(" ,", ",")
    traits = Traits(spelling, None, plural, animate, gender, role.function, words.leaves[0].position)
    is_numbered = (
        is_label and first in context.usage.classes and len(words.leaves) > 1 and not wordnet.listed(first, "proper")
    )
    # "Room 214" is a room.
    kind = (Presupposed(is_a(first, name, ()), f"{spelling} is {with_article(first)}"),) if is_numbered else ()
    return (Mention((name,), traits), *kind, *individual(name, scope, role, context))


@bind.register
def _proper(node: Proper, scope: Scope, role: Role, context: Context) -> Box:
    leaves = node.words.leaves
    if len(leaves) == 1 and not leaves[0].capital and leaves[0].text in context.usage.mass_nouns:
        nominal = Nominal(leaves[0]._replace(tag="Nsg"), False, (leaves[0].position, leaves[0].position + 1))
        return _bare(nominal, scope, role, context)
    return _named(node.words, node.plural, scope, role, context)


@bind.register
def _known(node: nodes.Known, scope: Scope, role: Role, context: Context) -> Box:
    return scope(node.term)


@bind.register
def _gap(node: nodes.Gap, scope: Scope, role: Role, context: Context) -> Box:
    if context.gap is None:  # an ellipsis has copied it out of its clause
        raise Refusal(node.position, "it is not clear what is left out here", "Write the verb phrase out.")
    return scope(context.gap)


@bind.register
def _pronoun(node: Pronoun, scope: Scope, role: Role, context: Context) -> Box:
    form = _SPEAKERS.get(node.form, node.form)
    if form in context.source.variables:
        return scope(context.source.variables[form])
    if node.form in _SPEAKERS:
        return individual(Name(form, proper=False), scope, role, context)
    if form == "each other":
        return _reciprocal(node, scope, context)
    if form.endswith(("self", "selves")):
        if context.subject is None:
            raise Refusal(node.position, f'"{form}" has no subject to stand for', "Use a name or a noun.")
        return scope(context.subject)
    referent = context.source.referent(node.position)
    traits = Traits(form, role=role.function, position=node.position)
    said = individual(referent, scope, role, context)
    anaphor = Anaphor(
        referent, _SUBJECT_FORMS.get(form, form), traits, said, local_subject=context.subject, copied=node.copied
    )
    return (anaphor._replace(collective=role.collective),)


def _reciprocal(node: Pronoun, scope: Scope, context: Context) -> Box:
    subject, peers = context.subject, context.peers
    if subject is None or not isinstance(peers, Determined):
        return scope(Name("each other", proper=False))
    other = context.source.referent(node.position)
    restrictor = (*is_among(peers, other, context), Negation((Identity(other, subject),)))
    return (Duplex(ALL, other, restrictor, scope(other), Traits()),)


def members(nominal: Nominal, role: Role, context: Context, part: Part = "noun") -> tuple[Referent, Box, Traits]:
    """A new referent for the nominal, with its restrictor and its traits."""
    referent = context.source.referent(nominal.span[0])
    inner = context._replace(mode=context.unreal, variables=False)
    box = describe(nominal, referent, inner, part)
    traits = traits_of(nominal, role, context)
    if nominal.total is not None and not _speaks_of_any_case(context):
        other, same, _ = members(nominal._replace(total=None), Role(), context)
        claim = f'there are exactly {nominal.total.value} of "{traits.words}"'
        box += (Presupposed((Inequality(Cardinality(other, same), "=", nominal.total.value),), claim),)
    return referent, box + (role.proviso(referent) if role.proviso else ()), traits


def _speaks_of_any_case(context: Context) -> bool:
    """In a rule, "the two teams" are those of the case at hand, and there may be others."""
    return not {"must", "shall", "may", "should"}.isdisjoint(context.source.words.texts)


def _is_all_or_none(amount: Amount) -> bool:
    return len(amount.bounds) == 1 and amount.bounds[0][1] in (0, 1)


def presupposition(amount: Amount, traits: Traits, role: Role) -> Literal["", "firmly", "softly"]:
    """How firmly a quantified phrase presupposes that its restrictor has members."""
    is_universal = _is_all_or_none(amount)
    if is_universal and (not (traits.noun or traits.modified) or (role.force is None and amount.bounds[0][1] == 0)):
        return ""
    return "softly" if is_universal and (traits.modified or role.proviso is not None) else "firmly"


def proportional(amount: Amount, nominal: Nominal, scope: Scope, role: Role, context: Context) -> Box:
    """A share of the nominal."""
    is_universal = _is_all_or_none(amount)
    inner = context if amount.is_upper_bound else context._replace(unreal=())  # "needs every book" is about real ones
    referent, restrictor, traits = members(nominal, role, inner._replace(denied=True) if is_universal else inner)
    return (Duplex(amount, referent, restrictor, scope(referent), traits, False, presupposition(amount, traits, role)),)


def _some(
    nominal: Nominal, scope: Scope, role: Role, context: Context, part: Part = "noun", specific: bool = False
) -> Box:
    listed = alternatives(nominal)
    is_each = listed and listed.connective == "and" and (nominal.plural or not (names_one_thing(nominal) or role.force))
    is_kin = listed and role.function == "object" and context.usage.lexicon.is_person(head_noun(nominal, context))
    if listed and (is_each or (is_kin and isinstance(nominal.head, Coordination))):  # "has a son or daughter"
        return join(listed, lambda option, inner: _some(option, scope, role, inner, part, specific), context)
    referent, description, traits = members(nominal, role, context, part)
    taken: Box = ()
    if context.source.asking and role.force is not None and traits.noun and not context.variables:
        other = context.source.referent(nominal.span[0])
        taken = (
            Presupposed(
                (Introduction(other, is_a(traits.noun, other, ()), Traits()),), f'"{traits.noun}" is not empty'
            ),
        )
    return (*taken, Introduction(referent, description, traits, specific), *scope(referent))


def _share_by_frequency(default: Amount, nominal: Nominal, scope: Scope, role: Role, context: Context) -> Box:
    if role.habit is None:
        return proportional(default, nominal, scope, role, context)
    return proportional(role.habit.amount, nominal, role.habit.plain, role, context)


def _share(determiner: Determiner, nominal: Nominal, scope: Scope, role: Role, context: Context) -> Box:
    assert determiner.quantity is not None
    amount = context.amount(determiner.quantity, determiner.words)
    if role.compared and amount.bare:  # "taller than 80 percent of people"
        amount = Amount(((">=", amount.bounds[0][1]),))
    if amount == ALL:
        return _share_by_frequency(amount, nominal, scope, role, context)
    if role.habit is not None:
        (relation, fraction), more = amount.bounds[0], amount.bounds[1:] + role.habit.amount.bounds
        if len(more) == 1 and relation in (">", ">=") and more[0][0] == ">=" and fraction:
            notes = tuple(Note(gloss) for gloss in (amount.gloss, role.habit.amount.gloss) if gloss)
            product = Amount(((relation, fraction * more[0][1]),))  # most of them, on most occasions
            return (*notes, *proportional(product, nominal, role.habit.plain, role, context))
    return proportional(amount, nominal, scope, role, context)


def _bare(nominal: Nominal, scope: Scope, role: Role, context: Context) -> Box:
    if role.compared:
        return proportional(context.amount(quantifiers.GENERIC), nominal, scope, role, context)
    if role.force is None or context.variables or (role.force == "event" and role.habit is None):
        is_incidental = role.force is None and not (nominal.after or nominal.owner)
        return _some(
            nominal, scope, role, context, "mass" if not nominal.plural else "bare" if is_incidental else "noun"
        )
    is_strict = role.force != "habit" or role.proviso is not None
    return _share_by_frequency(ALL if is_strict else context.amount(quantifiers.GENERIC), nominal, scope, role, context)


def _generalises(nominal: Nominal, role: Role) -> bool:
    """ "A penguin is a bird" is about all penguins, but "a friend of Ann is a poet" is about one friend."""
    if role.force == "kind":
        return not find(nominal, Proper) and not any(
            phrase.determiner.kind == "the" for phrase in find(nominal, Determined)
        )
    return role.force is not None and (role.force == "rule" or role.habit is not None or role.proviso is not None)


def _definite(
    node: Determined, scope: Scope, role: Role, context: Context, form: str = "", is_listed: bool = False
) -> Box:
    nominal, ordinal = node.nominal, ""
    listed = alternatives(nominal)
    # A pronoun can stand for "your spouse or partner" only if that is one individual.
    is_one = listed and listed.connective == "or" and nominal.possessive and role.force and context.embedded
    if listed and not nominal.plural and isinstance(nominal.head, Coordination) and not is_one:
        return join(
            listed,
            lambda option, inner: _definite(node._replace(nominal=option), scope, role, inner, is_listed=True),
            context,
        )
    if nominal.plural and nominal.possessive and context.denied and role.force is None and not role.compared:
        return _some(nominal, scope, role, context)  # "may not approve their own expenses" means none of them
    if nominal.modifiers and isinstance(first := nominal.modifiers[0], Modifier) and first.word.text in _ORDINALS:
        ordinal = first.word.text
    referent, description, traits = members(nominal, role, context._replace(unreal=()))
    if is_listed:  # one of "the name and address"
        traits = traits._replace(words=f"the {bare_words(nominal)}")
    elif not nominal.possessive:
        traits = traits._replace(words=f"the {traits.words.removeprefix('the ')}")
    anaphor = Anaphor(referent, form or node.determiner.kind, traits, (), description, ordinal=ordinal)
    anaphor = anaphor._replace(lenient=True) if node.determiner.words == nodes.LOOSELY else anaphor
    if not nominal.plural or (role.collective and role.proviso is None):
        return (anaphor._replace(scope=individual(referent, scope, role, context), collective=nominal.plural),)
    amount, scope = (role.habit.amount, role.habit.plain) if role.habit else (ALL, scope)
    # "rubs his eyes" implies that he has some.
    has_some = nominal.possessive and role.force is None and not role.compared
    return (
        anaphor._replace(scope=scope(referent), amount=amount),
        *(_some(nominal, scope, role, context) if has_some else ()),
    )


def _counted(amount: Amount, nominal: Nominal, scope: Scope, role: Role, context: Context) -> Box:
    """A bare number is a lower bound: whoever has three children has two."""
    if any(value.denominator != 1 or value < 0 for _, value in amount.bounds) and amount.gloss is None:
        raise Refusal(nominal.span[0] - 1, "individuals come in whole numbers", 'For a share, write "40 percent of".')
    if amount.up_to and not {"may", "can"}.isdisjoint(context.mode):  # it allows that many, and may forbid more
        at_least, exactly = (
            _counted(amount.read_as(relation), nominal, scope, role, context) for relation in (">=", "=")
        )
        return at_least if context.source.asking or context.denied else (Alternatives(("up to",), (exactly, at_least)),)
    if amount.bare and amount.bounds[0][1]:
        is_a_score = getattr(nominal.head, "text", "") in _SCORES and role.force is None and not context.denied
        amount = (
            amount._replace(bare=False)
            if is_a_score and is_factual(context)
            else Amount(((">=", amount.bounds[0][1]),))
        )
    if amount.bounds == ALL.bounds:
        return _some(nominal._replace(plural=False), scope, role, context)
    referent, restrictor, traits = members(nominal, role, context)
    return (Duplex(amount, referent, restrictor, scope(referent), traits._replace(plural=True), counted=True),)


@bind.register
def _determined(node: Determined, scope: Scope, role: Role, context: Context) -> Box:
    determiner, nominal = node
    if name := listed_item(node, context, compared=role.compared):
        return (
            Mention((name,), traits_of(nominal, role, context)._replace(words="")),
            *individual(name, scope, role, context),
        )
    match determiner.kind:
        case "the" if _is_name_elsewhere(nominal, context):
            return _named(bare_words(nominal), False, scope, role, context)
        case "the" if role.force == "rule" and not context.variables and (general := _of_any_owner(nominal)):
            return _share_by_frequency(ALL, general, scope, role, context)
        case "the" | "that":
            return _definite(node, scope, role, context)
        case "a" if not context.variables and _generalises(nominal, role):
            return _share_by_frequency(ALL, nominal, scope, role, context)
        case "a" | "some":
            return _some(nominal, scope, role, context, specific=determiner.kind == "some")
        case "another":
            return _definite(node, scope, role, context, "another")
        case "any":
            is_free_choice = role.compared or (not context.denied and _is_free_choice(nominal, context))
            if (context.denied or context.variables) if role.force else not is_free_choice:
                return _some(nominal, scope, role, context)
        case "count":
            assert isinstance(determiner.quantity, Amount)
            return _counted(determiner.quantity, nominal, scope, role, context)
        case "lots" | "share" if (
            role.force is None
            and not role.compared
            and determiner.words in ("", "many")
            and determiner.quantity in (None, _MANY)
        ):
            # "Lays many eggs" is no share of all the eggs there are.
            much = Modifier(Leaf("many" if nominal.plural else "much", "ADJ", nominal.span[0]), listed=True)
            return _bare(nominal._replace(modifiers=(much, *nominal.modifiers)), scope, role, context)
        case "lots":
            determiner = Determiner("share", _MANY)
        case "bare":
            if is_bare_singular(node):
                # A singular with no article is a mass noun, unless it is a subject that the text never uses as one.
                words = bare_words(nominal)
                is_name = role.compared or role.force is not None or name_key(words) in context.usage.names
                if is_name and context.usage.mass_nouns.isdisjoint((str(words), words.texts[-1])):
                    return _named(words, False, scope, role, context)
            return _bare(nominal, scope, role, context)
    return _share(determiner, nominal, scope, role, context)


def _of_any_owner(nominal: Nominal) -> Nominal | None:
    """ "The master of a vessel must report" is about the master of each."""
    owner = nominal.owner
    if not isinstance(owner, Determined) or nominal.possessive:
        return None
    is_general = owner.determiner.kind in ("a", "any") or owner.determiner.words in ("every", "each")
    return nominal._replace(owner=Determined(Determiner("a"), owner.nominal)) if is_general else None


def _is_name_elsewhere(nominal: Nominal, context: Context) -> bool:
    """Whether a definite is a name: "the Gauss curve", where the text also has "Gauss curve" with no article."""
    if not nominal.modifiers or not is_bare_singular(Determined(Determiner("bare"), nominal)):
        return False
    words = bare_words(nominal)
    return name_key(words) in (context.usage.names if words.leaves[0].capital else context.usage.stated_names)


def _is_free_choice(nominal: Nominal, context: Context) -> bool:
    """Whether "any" means "every": under a modal, or with a clause after it in a plain statement."""
    if "can" in context.mode or "may" in context.mode:
        return True
    texts = context.source.words.texts
    is_affirmed = context.peers is not None and texts[0] not in _AUXILIARIES and _ALMOST_NEGATIVE.isdisjoint(texts)
    return is_affirmed and (bool(nominal.after) or "must" in context.mode or "should" in context.mode)


def is_among(phrase: NounPhrase, term: Term, context: Context) -> Box:
    """That an individual is one of those a phrase picks out, as after "only" and "except"."""
    if isinstance(phrase, Coordination):
        return join(phrase._replace(connective="or"), lambda part, inner: is_among(part, term, inner), context)
    if isinstance(phrase, Determined):
        if phrase.determiner.kind == "the" and (general := _of_any_owner(phrase.nominal)):
            return describe(general, term, context.in_new_phrase())
        is_name = is_bare_singular(phrase) and name_key(bare_words(phrase)) in context.usage.names
        if not is_name and (phrase.nominal.plural or phrase.determiner.kind not in ("the", "that")):
            return describe(phrase.nominal, term, context.in_new_phrase())
    return bind(phrase, lambda other: (Identity(term, other),), Role("oblique"), context.in_new_phrase())


@bind.register
def _partitive(node: nodes.Partitive, scope: Scope, role: Role, context: Context) -> Box:
    referent = context.source.referent(bare_words(node.whole).leaves[0].position if find(node.whole, Leaf) else 0)
    quantity, kind = node.determiner.quantity, node.determiner.kind
    if isinstance(node.whole, Pronoun):
        restrictor = bind(node.whole, lambda other: (Identity(referent, other),), Role("owner"), context)
        restrictor = tuple(part._replace(form="among") if type(part) is Anaphor else part for part in restrictor)
    else:
        restrictor = is_among(node.whole, referent, context)
    if quantity is None or (kind == "any" and (context.denied or role.force is None)):
        return (Introduction(referent, restrictor, Traits(role=role.function)), *scope(referent))
    amount = context.amount(quantity, node.determiner.words)
    amount = Amount(((">=", amount.bounds[0][1]),)) if amount.bare and kind == "count" else amount
    return (Duplex(amount, referent, restrictor, scope(referent), Traits(role=role.function), kind == "count"),)


@bind.register
def _only(node: nodes.Only, scope: Scope, role: Role, context: Context) -> Box:
    phrase = node.phrase
    if isinstance(phrase, Determined) and isinstance(amount := phrase.determiner.quantity, Amount):
        exactly = phrase.determiner._replace(quantity=amount._replace(bare=False))
        return bind(phrase._replace(determiner=exactly), scope, role, context)
    referent = context.source.referent(0)
    is_listed = isinstance(phrase, Coordination) and phrase.connective == "and"
    own = (
        bind(phrase, scope, role, context) if all(map(_is_referential, phrase.parts if is_listed else [phrase])) else ()
    )
    traits = Traits(role=role.function, plural=True)
    return (*own, Duplex(ALL, referent, scope(referent), is_among(phrase, referent, context), traits))


def _is_referential(phrase: NounPhrase) -> bool:
    return isinstance(phrase, Proper | Pronoun) or (
        isinstance(phrase, Determined) and phrase.determiner.kind == "the" and not phrase.nominal.plural
    )


@bind.register
def _excepting(node: nodes.Excepting, scope: Scope, role: Role, context: Context) -> Box:
    """Nothing is claimed of the exceptions."""
    phrase = node.phrase
    if not isinstance(phrase, Determined) or (phrase.determiner.kind in ("the", "that") and not phrase.nominal.plural):
        reason = '"except" needs a class to take from'
        raise Refusal(node.position, reason, 'Write, say, "Every employee except the interns".')

    def proviso(term: Term) -> Box:
        return (Negation(is_among(node.exception, term, context)), *(role.proviso(term) if role.proviso else ()))

    # "must log calls except local ones"
    if role.force is None and phrase.determiner.kind == "bare" and not context.denied:
        phrase = phrase._replace(determiner=Determiner("share", quantifiers.ALL, "all"))
    return bind(phrase, scope, role._replace(proviso=proviso), context)


def are_members(examples: NounPhrase, nominal: Nominal, context: Context, *, of_kind: bool) -> Box:
    """That the nominal holds of each example. With `of_kind`, a bare plural example means all of them, not some."""
    role = Role("oblique", force="kind" if of_kind else None)
    plain = nominal._replace(total=None)
    return bind(examples, lambda term: describe(plain, term, context.in_new_phrase()), role, context.in_new_phrase())


@bind.register
def _exemplified(node: nodes.Exemplified, scope: Scope, role: Role, context: Context) -> Box:
    """A phrase with examples. After a name they are ignored; under "not" or "if", the scope is not said of them."""
    whole = bind(node.phrase, scope, role, context)
    if not isinstance(node.phrase, Determined):
        return whole
    if (names := items_of(node)) in context.usage.enumerations and not context.embedded:
        listed = enumerated(node, names, scope, role, context)
        if not any(getattr(part, "nominal", part).plural for part in node.examples.parts):
            return listed if getattr(node.phrase.determiner.quantity, "bare", False) else (*whole, *listed)
        whole = (*whole, *listed)
    examples = node.examples
    examples = examples._replace(connective="and") if isinstance(examples, Coordination) else examples
    is_general = role.force is not None or context.embedded
    kinds = Aside(are_members(examples, node.phrase.nominal, context, of_kind=is_general))
    if context.embedded or context.mode[-1:] in (("may",), ("can",), ("must",)) or node.phrase.determiner.words == "no":
        return (*whole, kinds) if is_general else whole
    return (*whole, kinds, *bind(node.examples, scope, role, context))


@bind.register
def _apposed(node: nodes.Apposed, scope: Scope, role: Role, context: Context) -> Box:
    """An aside about one individual, or about all of a class, is so whatever the rest of the sentence says."""
    phrase = node.phrase

    def aside(term: Term) -> Box:
        return say(
            node.aside, term, context._replace(mode=(), variables=False, subject=term, embedded=False, denied=False)
        )

    if isinstance(phrase, Determined) and role.force is not None and phrase.nominal.plural:
        kind = phrase.determiner.kind
        if kind in ("bare", "the") or phrase.determiner.quantity is quantifiers.ALL:
            whole = Determined(Determiner("share", quantifiers.ALL), phrase.nominal)
            return (Aside(bind(whole, aside, Role("subject", "kind"), context)), *bind(phrase, scope, role, context))

    def with_aside(said: Scope) -> Scope:
        return lambda term: (Aside(aside(term)), *said(term))

    habit = role.habit and role.habit._replace(plain=with_aside(role.habit.plain))
    return bind(phrase, with_aside(scope), role._replace(habit=habit), context)


@bind.register
def _rest(node: nodes.Rest, scope: Scope, role: Role, context: Context) -> Box:
    referent = context.source.referent(node.position)
    return (Remainder(referent, scope(referent), node.position),)


@bind.register
def _listed(node: Coordination, scope: Scope, role: Role, context: Context) -> Box:
    """ "Neither interns nor contractors may sign" says of each class that it may not."""
    if isinstance(node.parts[0], nodes.Only) and not find(node.parts[1:], nodes.Only):  # "only Ann and Bo"
        return _only(nodes.Only(node._replace(parts=(node.parts[0].phrase, *node.parts[1:]))), scope, role, context)
    if node.connective == "nor" and role.force is not None:
        denied = role._replace(habit=None, force="rule")
        return join(
            node._replace(connective="and"),
            lambda part, inner: bind(part, lambda term: (Negation(scope(term)),), denied, inner),
            context,
        )
    if (
        node.connective == "or"
        and role.force in ("rule", "kind")
        and not context.variables
        and all(map(_is_generic, node.parts))
    ):
        node = node._replace(connective="and")  # "Members or guests may enter"
    if node.connective == "or" and context.variables and role.force is not None and all(map(_is_generic, node.parts)):
        referent = context.source.referent(node.parts[0].nominal.span[0])  # "if a member or a guest enters, they ..."
        traits = traits_of(node.parts[0].nominal, role, context)._replace(noun=None)
        return (Introduction(referent, is_among(node, referent, context), traits), *scope(referent))
    if node.connective == "and not" and role.force is not None:
        first, second = node.parts
        return (*bind(first, scope, role, context), *bind(second, lambda term: (Negation(scope(term)),), role, context))
    box = join(node, lambda part, inner: bind(part, scope, role._replace(collective=False), inner), context)
    is_named = (isinstance(part, Proper) or (role.collective and is_bare_singular(part)) for part in node.parts)
    if node.connective != "and" or not all(is_named):
        return box
    names = tuple(name_of(bare_words(part)) for part in node.parts)
    together = Mention(names, Traits(plural=True, role=role.function, position=bare_words(node).leaves[0].position))
    if role.collective and not node.bracketed:
        return (together, *scope(group_of(names)))
    return (together, *box)


def _is_generic(phrase: NounPhrase) -> bool:
    return isinstance(phrase, Determined) and (
        phrase.determiner.kind == "a" or (phrase.determiner.kind == "bare" and phrase.nominal.plural)
    )
