"""Whole verb phrases: "be" with a noun phrase, modals, negation, frequency and coordination."""

from reasoner.english.lexicon import entries, licences, quantifiers, wordnet
from reasoner.english.lexicon.lists import word_list
from reasoner.english.lexicon.measures import TIME, Amount
from reasoner.english.semantics.composition import adjectives, attributes
from reasoner.english.semantics.composition.context import UNREAL, Context, Role, bind, join, say, state
from reasoner.english.semantics.composition.enumerations import fellows
from reasoner.english.semantics.composition.nominals import adjective, alternatives, describe, traits_of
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
        case Coordination(_, parts):
            forces = set(map(force_of, parts))
            return forces.pop() if len(forces) == 1 else "event" if "event" in forces else "habit"
    return "habit"


def is_collective(predicate: Predicate, at: Context) -> bool:
    match predicate:
        case Being(Determined(determiner, nominal)):  # several who are a team are not a team each
            return determiner.kind == "a" and not nominal.plural
        case Modal(mode) if mode in _TOGETHER:
            return True
        case Negated(inner) | Copula(inner) | Modal(_, _, inner):
            return is_collective(inner, at)
        case Adjective(word):
            return word.text in _OF_GROUPS_ALONE
        case Verb(word, _, complements, "active"):
            verb = at.usage.verb(word)
            is_alone = not any(type(one) is Argument and one.slot in ("object", "with", "from") for one in complements)
            is_marked = any(type(one) is nodes.Adverbial and str(one.words) in _TOGETHER for one in complements)
            return is_marked or verb in _OF_GROUPS or (is_alone and verb in _OF_GROUPS_ALONE)
        case nodes.Whole(words):
            return words.texts[0] in _TOGETHER
    return False


def shared_deed(predicate: Predicate, at: Context) -> str | None:
    """The verb, if several may have done it together: Ann and Bo may have written five books between them."""
    match predicate:
        case Negated(inner) | Copula(inner) | Modal("past" | "progressive" | "will", _, inner):
            return shared_deed(inner, at)
        case Verb(word, _, complements, "active"):
            objects = [one.phrase for one in complements if type(one) is Argument and one.slot == "object"]
            is_one = any(
                not isinstance(one, Determined) or one.determiner.kind in ("a", "count", "the", "that")
                for one in objects
            )
            if (is_one or any(type(one) is nodes.Measure for one in complements)) and not licences.is_distributive(
                verb := at.usage.verb(word)
            ):
                return verb
    return None


def split_frequency(predicate: Predicate, at: Context) -> tuple[Amount, str, Predicate] | None:
    """The share that an adverb sets, the adverb, and the predicate without it."""
    match predicate:
        case Frequency(quantity, adverb, inner) if adverb not in at.usage.narrowing or quantity is quantifiers.ALWAYS:
            return at.amount(quantity, adverb), adverb, inner
        case Copula(inner) | Modal(_, _, inner) | Negated(inner, False) if found := split_frequency(inner, at):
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
def _frequency(node: Frequency, term: Term, at: Context) -> Box:
    """Where a frequency cannot set a share, it is part of the predicate: "who regularly swims"."""
    if getattr(node.quantity, "threshold", None) == "rarely":  # who rarely eats meat rarely eats pork
        return (Negation(say(node.predicate, term, at.under_negation()._replace(mode=(*at.mode, "more than rarely")))),)
    plain = say(node.predicate, term, at) if node.quantity is quantifiers.ALWAYS else ()
    if plain and (
        node.adverb != "always" or (isinstance(at.peers, Determined) and not at.denied) or force_of(node) == "kind"
    ):
        return plain
    return (*plain, *say(node.predicate, term, at._replace(mode=(*at.mode, node.adverb))))


@say.register
def _modal(node: Modal, term: Term, at: Context) -> Box:
    choices = [one for one in _choices(node.predicate) if one.connective in ("or", "xor")]
    if node.mode == "must" and choices and _are_occasions(choices[0], node.predicate):
        node = _joined_by("and", choices[0], node)
    elif choices and node.mode == "must":  # who must sing or dance need do neither one
        node = node._replace(mode="must, or else another")
    elif choices and node.mode == "can" and choices[0].connective == "xor":  # "can do either, but not both"
        either, both = _joined_by("or", choices[0], node), _joined_by("and", choices[0], node)
        return (*_modal(either, term, at), Negation(say(both.predicate, term, at.under_negation())))
    elif node.mode in ("may", "may at all") and _is_of_several(node.predicate):
        # Each may be allowed alone, and not all together.
        return say(node.predicate, term, at._replace(mode=(*at.mode, node.mode, "together")))
    elif choices and node.mode == "may" and not at.denied:  # who may have tea or coffee may have tea
        node = _joined_by("and", choices[0], node)
    at = at._replace(mode=tuple(dict.fromkeys((*at.mode, node.mode))))  # the perfect of a past is a past
    return say(node.predicate, term, at._replace(unreal=(node.mode,)) if node.mode in _UNREAL_MODES else at)


def _are_occasions(choice: Coordination, predicate: Predicate) -> bool:
    """Who must stay calm during a fire or a flood must do so during each."""
    is_general = all(isinstance(part, Determined) and part.determiner.kind in ("a", "any") for part in choice.parts)
    slots = {part.slot for part in find(predicate, Argument) if part.phrase is choice}
    return is_general and not choice.bracketed and not slots.isdisjoint({"during", "across", "throughout", "after"})


def _is_of_several(predicate: Predicate) -> bool:
    """ "Both drive and drink", "take a pear and a plum", "borrow two books"."""
    objects = [one.phrase for one in getattr(predicate, "complements", ()) if getattr(one, "slot", "") == "object"]
    if any(isinstance(one, Determined) and one.determiner.kind == "count" for one in objects):
        return True
    lists = [one for one in _choices(predicate) if one.connective == "and"]
    return any(
        one.bracketed or all(getattr(part, "determiner", None) == Determiner("a") for part in one.parts)
        for one in lists
    )


def _joined_by(word: nodes.Connective, choice: Coordination, node: Modal) -> Modal:
    return rewrite(node, lambda one: one._replace(connective=word, bracketed=False) if one is choice else one)


def _choices(predicate: Predicate) -> list[Coordination]:
    """The lists that a modal before the predicate is about: none that only describes a noun."""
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
def _implying(node: nodes.Implying, term: Term, at: Context) -> Box:
    box, outside = say(node.predicate, term, at), at._replace(variables=False)
    if node.kind in ("reported", "quoted"):
        return (*box, *_by_veracity(node, term, outside))
    if node.kind == "same subject":
        return (*box, *say(node.implied, term, at)) if set(at.mode) <= {"past"} else box
    in_a_rule = at.embedded and bool(at.source.variables or at.source.indefinites)
    if node.kind == "factive" and not in_a_rule and (at.mode in ((), ("past",))):
        return (Aside(state(node.implied, outside._replace(mode=(), embedded=False, denied=False))), *box)
    if at.mode == ("past",) or (node.kind == "veridical" and not at.mode):
        return (*box, *state(node.implied, outside if node.kind == "event" else outside._replace(mode=())))
    return box


def _by_veracity(node: nodes.Implying, speaker: Term, at: Context) -> Box:
    """What is said is so if the speaker always tells the truth, and is not if the speaker always lies."""
    kinds = [word for word in (nodes.TRUTHFUL, nodes.LIAR) if word in at.usage.predicated]
    if not kinds or at.embedded or at.source.asking or at.mode not in ((), ("past",)):
        return ()

    def spoken(part: object) -> object:
        if type(part) is not nodes.Pronoun or node.kind != "quoted" or part.form not in ("i", "me", "we", "us"):
            return part
        if part.form in ("i", "me"):
            return nodes.Known(speaker)
        if not (names := fellows(speaker, at)):
            advice = 'List the speakers first, as in "There are two islanders: Ann and Bo."'
            raise nodes.Refusal(part.position, f'it is not clear who "{part.form}" stands for', advice, final=True)
        return Coordination("and", tuple(map(nodes.Known, names)))

    inside, clause = at._replace(mode=(), embedded=True, subject=None), rewrite(node.implied, spoken)
    results = {nodes.TRUTHFUL: state(clause, inside), nodes.LIAR: (Negation(state(clause, inside)),)}
    return tuple(Implication("if", adjective(word, speaker, inside), results[word]) for word in kinds)


@say.register
def _aiming(node: nodes.Aiming, term: Term, at: Context) -> Box:
    """To want to read a good book is to want to read a book, though nothing is read."""
    aim = f"{at.usage.verb(node.verb)} to"
    return say(node.goal, term, at._replace(mode=(*at.mode, aim), unreal=UNREAL))


@say.register
def _negated(node: Negated, term: Term, at: Context) -> Box:
    predicate, inside = node.predicate, at.negating()
    if (lapse := _time_since(predicate, term, at)) is not None:
        return lapse
    if isinstance(predicate, Modal) and predicate.mode == "may" and at.usage.is_permitted_in_part(predicate):
        predicate = predicate._replace(mode="may at all")  # a prohibition forbids every way
    denied = [Negation(say(predicate, term, inside))]
    if node.never and at.usage.adverbs:
        denied.append(Negation(say(predicate, term, inside._replace(mode=(*at.mode, "sometimes")))))
    match predicate:
        case Modal("may", _, Copula(Adjective() | Being() | nodes.Located()) as so) if (
            _is_one(at.peers) and not at.embedded
        ):
            possibly = say(Modal("surely", None, so), term, inside)  # "The coin may not be gold"
            return (Alternatives(("may not",), (tuple(denied), (Negation(possibly),))),)
    return tuple(denied)


def _time_since(predicate: Predicate, term: Term, at: Context) -> Box | None:
    """ "Has not been used for 90 days" says how long it has gone unused."""
    if not (isinstance(predicate, Modal) and predicate.mode == "past") or at.mode:
        return None
    verb = predicate.predicate.predicate if isinstance(predicate.predicate, Copula) else predicate.predicate
    is_perfect = at.source.words.texts[predicate.span[0] :][:1] in (("has",), ("have",))
    match verb:
        case Verb(word, _, (*others, nodes.Measure(amount, "for"))) if is_perfect and amount.dimension == TIME:
            is_state = verb.voice == "active" and is_stative(at.usage.verb(word))
            name = None if is_state else attributes.name_of(verb, at.usage.verb(word), tuple(others))
            return (name and adjectives.on_scale(f"past long to not {name}", term, amount)) or None
    return None


@say.register
def _copula(node: Copula, term: Term, at: Context) -> Box:
    return say(node.predicate, term, at)


@say.register
def _listed(node: Coordination, term: Term, at: Context) -> Box:
    return join(node, lambda part, inner: say(part, term, inner), at)


@say.register
def _relative(node: nodes.Relative, term: Term, at: Context) -> Box:
    return state(node.clause, at._replace(gap=term, embedded=True))


@say.register
def _echo(node: nodes.Clause | nodes.Conditional, term: Term, at: Context) -> Box:
    return state(node, at._replace(mode=(), variables=False))


@say.register
def _subordinated(node: nodes.Subordinated, term: Term, at: Context) -> Box:
    """That one thing is so because of another is kept whole: it does not follow from both being so."""
    outside = at._replace(mode=(), variables=False)
    clause = state(node.clause, outside) if node.clause else ()
    link = say(nodes.Whole(node.words, "link"), term, outside) if node.words else ()
    return (*say(node.predicate, term, at), *clause, *link)


@say.register
def _being(node: Being, term: Term, at: Context) -> Box:
    match phrase := node.phrase:
        case Determined(determiner, nominal) if determiner.kind in ("a", "bare", "some", "another", "any"):
            if is_bare_singular(phrase) and _is_name(bare_words(phrase), at):
                return _identical(phrase, term, at)
            return describe(
                nominal, term, at, "noun" if nominal.plural or determiner.kind != "bare" else "mass", predicated=True
            )
        case Determined(determiner, nominal) if determiner.words == "all" and nominal.plural:  # "we are all cooks"
            return describe(nominal, term, at, predicated=True)
        case Determined(determiner, nominal) if determiner.words == "no":
            return (Negation(describe(nominal, term, at.under_negation(), predicated=True)),)
        case Determined(determiner, nominal) if determiner.kind == "count" and isinstance(at.peers, Coordination):
            return describe(nominal, term, at, predicated=True)  # "Ann and Bo are two delegates"
        case Determined(
            Determiner("the"), Nominal(modifiers=(Modifier(Leaf("only" | "sole")), *others)) as nominal
        ) if not nominal.plural:
            other, nominal = at.source.referent(nominal.span[0]), nominal._replace(modifiers=tuple(others))
            only = Duplex(ALL, other, describe(nominal, other, at), (Identity(other, term),), Traits())
            return (*describe(nominal, term, at, predicated=True), only)
        case Determined(determiner, nominal) if determiner.kind in ("the", "that"):
            if nominal.plural or at.mode:
                return describe(nominal, term, at, predicated=True)
            if isinstance(nominal.head, Coordination) and (listed := alternatives(nominal)):
                return join(
                    listed, lambda one, inner: _being(Being(Determined(determiner, one), node.span), term, inner), at
                )
            if nominal.owner is not None or nominal.after or nominal.modifiers:
                referent = at.source.referent(nominal.span[0])
                description = describe(nominal, referent, at, predicated=True)
                traits = traits_of(nominal, Role(), at)
                return (Anaphor(referent, "predicated", traits, (), description, barred=term),)
        case Determined(determiner, _) if determiner.kind == "count" and node.span[0] < node.span[1] <= len(
            at.source.words.leaves
        ):
            return say(nodes.Whole(nodes.Words(at.source.words.leaves[slice(*node.span)]), "be"), term, at)
        case Proper(words) if getattr(at.peers, "plural", False) and not _is_class(words, term, at):
            return say(nodes.Whole(words, "be"), term, at)  # "The Beatles are John, Paul, ..." identifies nobody
        case Proper(words) if _is_class(words, term, at):
            *before, last = words.leaves
            if not before:
                return adjective(last.text, term, at)
            return describe(Nominal(last._replace(tag="Nsg"), False, node.span, tuple(map(Modifier, before))), term, at)
        case nodes.Apposed(inner, aside):
            return (*_being(node._replace(phrase=inner), term, at), *say(aside, term, at._replace(mode=())))
        case nodes.Exemplified(inner) | nodes.Only(inner):
            return _being(node._replace(phrase=inner), term, at)
        case Coordination():
            return join(phrase, lambda part, inner: _being(node._replace(phrase=part), term, inner), at)
    return _identical(phrase, term, at)


def _identical(phrase: nodes.NounPhrase, term: Term, at: Context) -> Box:
    return bind(
        phrase,
        lambda other: (Identity(term, other),),
        Role("oblique", compared=is_bare_singular(phrase)),
        at.in_new_phrase(),
    )


def _is_name(words: nodes.Words, at: Context) -> bool:
    """Where there are no capitals to tell, a word that is a name elsewhere and no noun."""
    key = name_key(words)
    is_stuff = not at.usage.stuffs.isdisjoint((str(words), words.texts[-1]))
    return key in at.usage.names and key not in at.usage.classes and not (is_stuff or wordnet.is_known(key))


def _is_class(words: nodes.Words, term: Term, at: Context) -> bool:
    """ "Is Swedish" and "are Ferrari" give a class, but "is Diego" an individual."""
    key = name_key(words)
    if key in at.source.variables or any(leaf.tag != "NAME" for leaf in words.leaves):
        return False
    if key in at.usage.names and key not in at.usage.classes and wordnet.uses(key, "adj") is None:
        return False
    is_adjective = wordnet.uses(words.texts[-1], "adj") is not None and not entries.gender(words.texts[0])
    return (
        is_adjective
        or key in at.usage.classes
        or (at.source.nouns.get(term) is not None and at.peers is not None and not _is_one(at.peers))
    )


def _is_one(subject: nodes.NounPhrase) -> bool:
    return not isinstance(subject, Determined) or (
        subject.determiner.kind in ("the", "that") and not subject.nominal.plural
    )
