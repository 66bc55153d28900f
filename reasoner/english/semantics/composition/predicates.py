"""Whole verb phrases: "be" with a noun phrase, modals, negation, frequency and coordination."""

from reasoner.english.lexicon import entries, licences, quantifiers, wordnet
from reasoner.english.lexicon.lists import word_list
from reasoner.english.lexicon.measures import TIME, Amount
from reasoner.english.semantics.composition import adjectives, attributes
from reasoner.english.semantics.composition.context import UNREAL, Context, Role, bind, join, say, state
from reasoner.english.semantics.composition.enumerations import listed_with
from reasoner.english.semantics.composition.nominals import adjective, alternatives, describe, traits_of
from reasoner.english.semantics.composition.noun_phrases import is_among
from reasoner.english.semantics.composition.verbs import OF_ENABLING
from reasoner.english.semantics.drs import (
    ALL,
    Alternatives,
    Anaphor,
    Aside,
    Box,
    Duplex,
    Identity,
    Implication,
    Negation,
    Term,
    Traits,
)
from reasoner.english.semantics.usage import bare_words, is_bare_singular, is_stative, name_key
from reasoner.english.syntax import nodes
from reasoner.english.syntax.nodes import (
    Adjective,
    Argument,
    Being,
    Coordination,
    Copula,
    Determined,
    Determiner,
    Force,
    Frequency,
    Leaf,
    Modal,
    Modifier,
    Negated,
    Nominal,
    Predicate,
    Proper,
    Verb,
)
from reasoner.english.trees import find, rewrite

_ENTITLEMENTS = word_list("adjectives", "entitlements")
_OF_OCCASIONS = word_list("adjectives", "of occasions")
_OF_GROUPS = word_list("verbs", "of groups")
_OF_GROUPS_ALONE = word_list("verbs", "of groups when alone") | word_list("adjectives", "of groups")
_TOGETHER = frozenset({"together", "combined", "altogether", "in total", "in all", "between them", "jointly", "both"})
_UNREAL_MODES = frozenset({"would", "might", "surely"})


def force_of(predicate: Predicate) -> Force:
    """What a predicate says of a bare plural."""
    match predicate:
        case Being():
            return "kind"
        case Negated(inner, never):
            return "rule" if never else force_of(inner)
        case Modal(mode, force, inner):
            inside = force_of(inner)
            if mode == "must" and inside == "event":  # "A lifeguard must be present"
                return inside
            return inside if force is None or (mode == "past" and inside == "kind") else force
        case Copula(inner) | Frequency(_, _, inner) | nodes.Subordinated(inner):
            return force_of(inner)
        case Verb(word) | Adjective(word) if word.text in _ENTITLEMENTS:
            return "rule"
        case Adjective(word) if word.text in _OF_OCCASIONS:
            return "event"
        case Coordination(connective, parts, bracketed):
            forces = set(map(force_of, parts))
            is_past = any(modal.mode == "past" for modal in find(parts, Modal))
            if bracketed and connective in ("or", "xor") and "event" in forces and not is_past:
                return "habit"  # "Tenants either are saving or rent" divides them all
            return forces.pop() if len(forces) == 1 else "event" if "event" in forces else "habit"
    return "habit"


def is_collective(predicate: Predicate, context: Context) -> bool:
    match predicate:
        case Being(Determined(determiner, nominal)):  # several who are a team are not a team each
            return determiner.kind == "a" and not nominal.plural
        case Modal(mode) if mode in _TOGETHER:
            return True
        case Negated(inner) | Copula(inner) | Modal(_, _, inner):
            return is_collective(inner, context)
        case Adjective(word):
            return word.text in _OF_GROUPS_ALONE
        case Verb(word, _, complements, "active"):
            verb = context.usage.verb(word)
            is_alone = not any(
                type(part) is Argument and part.slot in ("object", "with", "from") for part in complements
            )
            is_marked = any(type(part) is nodes.Adverbial and str(part.words) in _TOGETHER for part in complements)
            return is_marked or verb in _OF_GROUPS or (is_alone and verb in _OF_GROUPS_ALONE)
        case nodes.Whole(words):
            return words.texts[0] in _TOGETHER
    return False


def collective_verb(predicate: Predicate, context: Context) -> str | None:
    """The verb, if it has a collective reading: Ann and Bo may have written five books between them."""
    match predicate:
        case Negated(inner) | Copula(inner) | Modal("past" | "progressive" | "will", _, inner):
            return collective_verb(inner, context)
        case Verb(word, _, complements, "active"):
            is_one = any(
                not isinstance(phrase, Determined) or phrase.determiner.kind in ("a", "count", "the", "that")
                for phrase in predicate.objects
            )
            is_bounded = is_one or any(type(part) is nodes.Measure for part in complements)
            if is_bounded and not licences.is_distributive(verb := context.usage.verb(word)):
                return verb
    return None


def split_frequency(predicate: Predicate, context: Context) -> tuple[Amount, str, Predicate] | None:
    """The share that an adverb sets, the adverb, and the predicate without it."""
    match predicate:
        case Frequency(quantity, adverb, inner) if (
            adverb not in context.usage.narrowing or quantity is quantifiers.ALWAYS
        ):
            return context.amount(quantity, adverb), adverb, inner
        case Copula(inner) | Modal(_, _, inner) | Negated(inner, False) if found := split_frequency(inner, context):
            amount, adverb, rest = found
            if not isinstance(predicate, Negated) or any(adverb in row.words for row in _PASS_NEGATION):
                return amount, adverb, predicate._replace(predicate=rest)
            # "Don't usually" is "usually don't"; "don't always" and "don't often" deny the frequency.
            relation, share = amount.bounds[0]
            return (
                Amount((("<" if relation == ">=" else "<=" if relation == ">" else ">", share),)),
                f"not {adverb}",
                rest,
            )
    return None


_PASS_NEGATION = [row for row in quantifiers.QUANTIFIERS if row.threshold in ("usually", "probably")]


@say.register
def _frequency(node: Frequency, term: Term, context: Context) -> Box:
    """Where a frequency cannot set a share, it is part of the predicate: "who regularly swims"."""
    # A negation, as "rarely eats meat" implies "rarely eats pork".
    if getattr(node.quantity, "threshold", None) == "rarely":
        return (
            Negation(
                say(node.predicate, term, context.under_negation()._replace(mode=(*context.mode, "more than rarely")))
            ),
        )
    plain = say(node.predicate, term, context) if node.quantity is quantifiers.ALWAYS else ()
    if plain and (
        node.adverb != "always"
        or (isinstance(context.peers, Determined) and not context.denied)
        or force_of(node) == "kind"
    ):
        return plain
    return (*plain, *say(node.predicate, term, context._replace(mode=(*context.mode, node.adverb))))


@say.register
def _modal(node: Modal, term: Term, context: Context) -> Box:
    choices = [choice for choice in _choices(node.predicate) if choice.connective in ("or", "xor")]
    if node.mode == "must" and choices and _applies_to_each(choices[0], node.predicate):
        node = _joined_by("and", choices[0], node)
    elif choices and node.mode == "must":  # "must sing or dance" does not imply either duty alone
        node = node._replace(mode="must, or else another")
    elif choices and node.mode == "can" and choices[0].connective == "xor":  # "can do either, but not both"
        either, both = _joined_by("or", choices[0], node), _joined_by("and", choices[0], node)
        return (*_modal(either, term, context), Negation(say(both.predicate, term, context.under_negation())))
    elif node.mode in ("may", "may at all") and _is_several_acts(node.predicate):
        # Each may be allowed alone, and not all together.
        return say(node.predicate, term, context._replace(mode=(*context.mode, node.mode, "together")))
    elif choices and node.mode == "may" and not context.denied:  # free choice: "may have tea or coffee" allows each
        node = _joined_by("and", choices[0], node)
    context = context._replace(mode=tuple(dict.fromkeys((*context.mode, node.mode))))  # the perfect of a past is a past
    return say(node.predicate, term, context._replace(unreal=(node.mode,)) if node.mode in _UNREAL_MODES else context)


def _applies_to_each(choice: Coordination, predicate: Predicate) -> bool:
    """Whether an "or" offers no choice: "must stay calm during a fire or a flood", "must allow A or B to log in"."""
    if isinstance(predicate, Verb) and predicate.word.text in OF_ENABLING and not choice.bracketed:
        return any(found is choice for phrase in predicate.objects for found in _choices(phrase))
    is_general = all(isinstance(part, Determined) and part.determiner.kind in ("a", "any") for part in choice.parts)
    slots = {part.slot for part in find(predicate, Argument) if part.phrase is choice}
    return is_general and not choice.bracketed and not slots.isdisjoint({"during", "across", "throughout", "after"})


def _is_several_acts(predicate: Predicate) -> bool:
    """Whether it joins several acts: "both drive and drink", "take a pear and a plum", "borrow two books"."""
    objects = [part.phrase for part in getattr(predicate, "complements", ()) if getattr(part, "slot", "") == "object"]
    if any(isinstance(phrase, Determined) and phrase.determiner.kind == "count" for phrase in objects):
        return True
    lists = [listed for listed in _choices(predicate) if listed.connective == "and"]
    return any(
        listed.bracketed or all(getattr(part, "determiner", None) == Determiner("a") for part in listed.parts)
        for listed in lists
    )


def _joined_by(word: nodes.Connective, choice: Coordination, node: Modal) -> Modal:
    return rewrite(node, lambda part: part._replace(connective=word, bracketed=False) if part is choice else part)


def _choices(predicate: Predicate) -> list[Coordination]:
    """The coordinations in the scope of a modal before the predicate. Those that only modify a noun are left out."""
    match predicate:
        case Coordination():
            return [predicate]
        case Copula(inner) | Argument(_, inner):
            return _choices(inner)
        case Verb(_, _, complements):
            return [found for part in complements for found in _choices(part)]
        case Determined(_, Nominal(Coordination() as nouns)):
            return [nouns]
    return []


@say.register
def _implying(node: nodes.Implying, term: Term, context: Context) -> Box:
    box, outside = say(node.predicate, term, context), context._replace(variables=False)
    if node.kind in ("reported", "quoted"):
        return (*box, *_by_veracity(node, term, outside))
    if node.kind == "same subject":
        return (*box, *say(node.implied, term, context)) if set(context.mode) <= {"past"} else box
    in_a_rule = context.embedded and bool(context.source.variables or context.source.indefinites)
    if node.kind == "factive" and not in_a_rule and (context.mode in ((), ("past",))):
        return (Aside(state(node.implied, outside._replace(mode=(), embedded=False, denied=False))), *box)
    if context.mode == ("past",) or (node.kind == "veridical" and not context.mode):
        return (*box, *state(node.implied, outside if node.kind == "event" else outside._replace(mode=())))
    return box


def _by_veracity(node: nodes.Implying, speaker: Term, context: Context) -> Box:
    """What is said is so if the speaker always tells the truth, and is not if the speaker always lies."""
    kinds = [word for word in (nodes.TRUTHFUL, nodes.LIAR) if word in context.usage.predicated]
    if not kinds or context.embedded or context.source.asking or context.mode not in ((), ("past",)):
        return ()

    def spoken(part: object) -> object:
        if type(part) is not nodes.Pronoun or node.kind != "quoted" or part.form not in ("i", "me", "we", "us"):
            return part
        if part.form in ("i", "me"):
            return nodes.Known(speaker)
        if not (names := listed_with(speaker, context)):
            advice = 'List the speakers first, as in "There are two islanders: Ann and Bo."'
            raise nodes.Refusal(part.position, f'it is not clear who "{part.form}" stands for', advice, final=True)
        return Coordination("and", tuple(map(nodes.Known, names)))

    inside, clause = context._replace(mode=(), embedded=True, subject=None), rewrite(node.implied, spoken)
    results = {nodes.TRUTHFUL: state(clause, inside), nodes.LIAR: (Negation(state(clause, inside)),)}
    return tuple(Implication("if", adjective(word, speaker, inside), results[word]) for word in kinds)


@say.register
def _aiming(node: nodes.Aiming, term: Term, context: Context) -> Box:
    """To want to read a good book is to want to read a book, though nothing is read."""
    aim = f"{context.usage.verb(node.verb)} to"
    return say(node.goal, term, context._replace(mode=(*context.mode, aim), unreal=UNREAL))


@say.register
def _negated(node: Negated, term: Term, context: Context) -> Box:
    predicate, inside = node.predicate, context.negating()
    if (lapse := _time_since(predicate, term, context)) is not None:
        return lapse
    if isinstance(predicate, Modal) and predicate.mode == "may" and context.usage.is_permitted_in_part(predicate):
        predicate = predicate._replace(mode="may at all")  # a prohibition forbids every way
    denied = [Negation(say(predicate, term, inside))]
    if node.never and context.usage.adverbs:
        denied.append(Negation(say(predicate, term, inside._replace(mode=(*context.mode, "sometimes")))))
    match predicate:
        case Modal("may", _, Copula(Adjective() | Being() | nodes.Located()) as so) if (
            _is_individual(context.peers) and not context.embedded
        ):
            possibly = say(Modal("surely", None, so), term, inside)  # "The coin may not be gold"
            return (Alternatives(("may not",), (tuple(denied), (Negation(possibly),))),)
    return tuple(denied)


def _time_since(predicate: Predicate, term: Term, context: Context) -> Box | None:
    """ "Has not been used for 90 days" says how long it has gone unused."""
    if not (isinstance(predicate, Modal) and predicate.mode == "past") or context.mode:
        return None
    verb = predicate.predicate.predicate if isinstance(predicate.predicate, Copula) else predicate.predicate
    is_perfect = context.source.words.texts[predicate.span[0] :][:1] in (("has",), ("have",))
    match verb:
        case Verb(word, _, (*others, nodes.Measure(amount, "for"))) if is_perfect and amount.dimension == TIME:
            is_state = verb.voice == "active" and is_stative(context.usage.verb(word))
            name = None if is_state else attributes.name_of(verb, context.usage.verb(word), tuple(others))
            return (name and adjectives.on_scale(f"past long to not {name}", term, amount)) or None
    return None


@say.register
def _copula(node: Copula, term: Term, context: Context) -> Box:
    return say(node.predicate, term, context)


@say.register
def _listed(node: Coordination, term: Term, context: Context) -> Box:
    return join(node, lambda part, inner: say(part, term, inner), context)


@say.register
def _relative(node: nodes.Relative, term: Term, context: Context) -> Box:
    return state(node.clause, context._replace(gap=term, embedded=True))


@say.register
def _echo(node: nodes.Clause | nodes.Conditional, term: Term, context: Context) -> Box:
    return state(node, context._replace(mode=(), variables=False))


@say.register
def _subordinated(node: nodes.Subordinated, term: Term, context: Context) -> Box:
    """ "Because" is kept as one unanalysed predicate, since the truth of both clauses does not prove it."""
    outside = context._replace(mode=(), variables=False)
    clause = state(node.clause, outside) if node.clause else ()
    link = say(nodes.Whole(node.words, "link"), term, outside) if node.words else ()
    return (*say(node.predicate, term, context), *clause, *link)


@say.register
def _being(node: Being, term: Term, context: Context) -> Box:
    match phrase := node.phrase:
        case Determined(determiner, nominal) if determiner.kind in ("a", "bare", "some", "another", "any"):
            if is_bare_singular(phrase) and _is_name(bare_words(phrase), context):
                return _identical(phrase, term, context)
            return describe(
                nominal,
                term,
                context,
                "noun" if nominal.plural or determiner.kind != "bare" else "mass",
                predicated=True,
            )
        case Determined(determiner, nominal) if determiner.words == "all" and nominal.plural:  # "we are all cooks"
            return describe(nominal, term, context, predicated=True)
        case Determined(determiner, nominal) if determiner.words == "no":
            return (Negation(describe(nominal, term, context.under_negation(), predicated=True)),)
        case Determined(determiner, nominal) if determiner.kind == "count" and isinstance(context.peers, Coordination):
            return describe(nominal, term, context, predicated=True)  # "Ann and Bo are two delegates"
        case Determined(
            Determiner("the"), Nominal(modifiers=(Modifier(Leaf("only" | "sole")), *others)) as nominal
        ) if not nominal.plural:
            other, nominal = context.source.referent(nominal.span[0]), nominal._replace(modifiers=tuple(others))
            only = Duplex(ALL, other, describe(nominal, other, context), (Identity(other, term),), Traits())
            return (*describe(nominal, term, context, predicated=True), only)
        case Determined(Determiner("the"), Nominal(modifiers=(Modifier(Leaf("only")), *others)) as nominal) if (
            isinstance(context.peers, Coordination) or not _is_individual(context.peers)
        ) and not context.embedded:
            other, nominal = context.source.referent(nominal.span[0]), nominal._replace(modifiers=tuple(others))
            only = Duplex(
                ALL, other, describe(nominal, other, context), is_among(context.peers, other, context), Traits()
            )
            return (*describe(nominal, term, context, predicated=True), only)
        case Determined(determiner, nominal) if determiner.kind in ("the", "that"):
            if nominal.plural or context.mode:
                return describe(nominal, term, context, predicated=True)
            if isinstance(nominal.head, Coordination) and (listed := alternatives(nominal)):
                return join(
                    listed,
                    lambda option, inner: _being(Being(Determined(determiner, option), node.span), term, inner),
                    context,
                )
            if nominal.owner is not None or nominal.after or nominal.modifiers:
                referent = context.source.referent(nominal.span[0])
                description = describe(nominal, referent, context, predicated=True)
                traits = traits_of(nominal, Role(), context)
                return (Anaphor(referent, "predicated", traits, (), description, local_subject=term),)
        case Determined(determiner, _) if determiner.kind == "count" and node.span[0] < node.span[1] <= len(
            context.source.words.leaves
        ):
            return say(nodes.Whole(nodes.Words(context.source.words.leaves[slice(*node.span)]), "be"), term, context)
        case Proper(words) if getattr(context.peers, "plural", False) and not _is_class(words, term, context):
            return say(nodes.Whole(words, "be"), term, context)  # "The Beatles are John, Paul, ..." identifies nobody
        case Proper(words) if _is_class(words, term, context):
            *before, last = words.leaves
            if not before:
                return adjective(last.text, term, context)
            return describe(
                Nominal(last._replace(tag="Nsg"), False, node.span, tuple(map(Modifier, before))), term, context
            )
        case nodes.Apposed(inner, aside):
            return (*_being(node._replace(phrase=inner), term, context), *say(aside, term, context._replace(mode=())))
        case nodes.Exemplified(inner) | nodes.Only(inner):
            return _being(node._replace(phrase=inner), term, context)
        case Coordination():
            return join(phrase, lambda part, inner: _being(node._replace(phrase=part), term, inner), context)
    return _identical(phrase, term, context)


def _identical(phrase: nodes.NounPhrase, term: Term, context: Context) -> Box:
    return bind(
        phrase,
        lambda other: (Identity(term, other),),
        Role("oblique", compared=is_bare_singular(phrase)),
        context.in_new_phrase(),
    )


def _is_name(words: nodes.Words, context: Context) -> bool:
    """Where there are no capitals to tell, a word that is a name elsewhere and no noun."""
    key = name_key(words)
    is_mass = not context.usage.mass_nouns.isdisjoint((str(words), words.texts[-1]))
    return key in context.usage.names and key not in context.usage.classes and not (is_mass or wordnet.is_known(key))


def _is_class(words: nodes.Words, term: Term, context: Context) -> bool:
    """ "Is Swedish" and "are Ferrari" give a class, but "is Diego" an individual."""
    key = name_key(words)
    if key in context.source.variables or any(leaf.tag != "NAME" for leaf in words.leaves):
        return False
    if key in context.usage.names and key not in context.usage.classes and wordnet.uses(key, "adj") is None:
        return False
    is_adjective = wordnet.uses(words.texts[-1], "adj") is not None and not entries.gender(words.texts[0])
    is_adjective = is_adjective and len(words.leaves) <= 2  # "Halcyon Mutual Assurance Limited"
    return (
        is_adjective
        or key in context.usage.classes
        or (
            context.source.nouns.get(term) is not None
            and context.peers is not None
            and not _is_individual(context.peers)
        )
    )


def _is_individual(subject: nodes.NounPhrase) -> bool:
    return not isinstance(subject, Determined) or (
        subject.determiner.kind in ("the", "that") and not subject.nominal.plural
    )
