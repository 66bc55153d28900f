"""What a noun and its modifiers say of an individual."""

from typing import Literal

from reasoner.english.lexicon import entries, licences, morphology, wordnet
from reasoner.english.lexicon.lists import word_list
from reasoner.english.semantics.composition.context import UNREAL, Context, Mode, Role, bind, join, say
from reasoner.english.semantics.drs import (
    PERHAPS_REAL,
    REAL_OR_NOT,
    Box,
    DegreeOf,
    Fact,
    Inequality,
    Negation,
    Sort,
    Term,
    Traits,
)
from reasoner.english.semantics.usage import Usage
from reasoner.english.syntax.nodes import Coordination, Determined, Leaf, Located, Modal, Modifier, Nominal, NounPhrase
from reasoner.logic.formulas import TRUE, Atom, Formula, Predicate, Standard

Part = Literal["noun", "bare", "mass", "adjective", "other"]
VAGUE_NOUNS = frozenset({"person", "thing", "one"})
_UNREAL = word_list("nouns", "unreal settings")
_PERFORMERS = word_list("nouns", "performers")
_DEPICTIONS = word_list("nouns", "depictions")
_OF_CONTENT = word_list("nouns", "of content") | _DEPICTIONS
_OF_PLACE = word_list("function-words", "prepositions of place") | {"with", "without"}
_OF_OFFICE = word_list("function-words", "prepositions of office")
_DEGREES: tuple[Literal["er", "est"], ...] = "er", "est"
_ADJECTIVE_ENDINGS = ("ish", "ous", "ful", "less", "able", "ible", "ive", "ed", "ic", "al", "y")


def is_a(word: str, term: Term, mode: Mode, part: Part = "noun") -> Box:
    return (Fact(Predicate(word.replace("-", " "), mode=mode), (term,), part),)


def standard_for(noun: str) -> Formula:
    """The comparison class is the noun without its adjectives: a small red car is small for a car."""
    return TRUE if noun in VAGUE_NOUNS else Atom(Predicate(noun))


def adjective(word: str, term: Term, context: Context, among: Formula = TRUE) -> Box:
    lexicon = context.usage.lexicon
    if (base := lexicon.complement(word)) is not None:
        return (Negation(adjective(base, term, context.negating())),)
    if verb := context.usage.participle(word):
        return (Fact(Predicate(verb, "verb", ("object",), mode=context.mode), (term,)),)
    if lexicon.adjective_class(word) != "gradable":
        return is_a(word, term, context.mode, "adjective")
    scale, high = context.usage.pole(word)
    scale = " ".join((*(mode for mode in context.mode if mode not in (REAL_OR_NOT, PERHAPS_REAL)), scale))
    return (Inequality(DegreeOf(scale, term), ">" if high else "<", Standard(scale, high, among)),)


def _describes(modifier: Modifier, following: str, usage: Usage) -> bool:
    """Whether a word before a noun describes it, as in "red car", or makes a compound, as in "sea lion"."""
    word = modifier.word.text
    if modifier.degree or modifier.listed:
        return True
    if wordnet.listed(f"{word} {following}", "idiom"):
        return False
    if usage.lexicon.adjective_class(word) or following in VAGUE_NOUNS or usage.lexicon.complement(word):
        return True
    as_adjective, as_noun = wordnet.uses(word, "adj"), wordnet.uses(word, "noun")
    if as_adjective is not None:
        return as_noun is None or 4 * (as_adjective + 2) >= as_noun or wordnet.listed(word, "proper")
    if as_noun is not None or (modifier.word.capital and "-" not in word):
        return False
    return "-" in word or word.endswith(_ADJECTIVE_ENDINGS) or usage.participle(word) is not None


def split(nominal: Nominal, usage: Usage) -> tuple[list[Modifier], str]:
    """Its adjectives, and its noun with the rest of its modifiers as one compound."""
    assert isinstance(nominal.head, Leaf)
    noun = usage.noun(nominal.head)
    modifiers = [part for part in nominal.modifiers if isinstance(part, Modifier)]
    following = [*(later.word.text for later in modifiers[1:]), noun]
    for count, (modifier, after) in enumerate(zip(modifiers, following, strict=False)):
        if not _describes(modifier, after, usage):
            words = [word for later in modifiers[count:] for word in (later.degree, later.word.text) if word]
            return modifiers[:count], " ".join([*words, noun]).replace("-", " ")
    return modifiers, noun


def head_noun(nominal: Nominal, context: Context) -> str:
    if isinstance(nominal.head, Coordination):
        return head_noun(nominal.head.parts[-1], context)
    return split(nominal, context.usage)[1]


def traits_of(nominal: Nominal, role: Role, context: Context) -> Traits:
    noun, lexicon = head_noun(nominal, context), context.usage.lexicon
    animate = True if noun == "person" else None if noun == "one" else False if noun == "thing" else None
    if noun not in VAGUE_NOUNS:
        animate = False if lexicon.is_thing(noun) else lexicon.is_person(noun) or None
    words = " ".join(context.source.words.texts[slice(*nominal.span)]).replace(" 's", "'s").replace(" ,", ",")
    is_modified = bool(nominal.after or nominal.owner or nominal.negated or alternatives(nominal))
    is_modified = is_modified or bool(nominal.modifiers and split(nominal, context.usage)[0])
    is_owned = nominal.owner is not None
    gender = entries.gender(noun.rpartition(" ")[2]) if wordnet.uses(noun, "noun") else None
    named = None if noun in VAGUE_NOUNS else noun
    return Traits(
        words or noun, named, nominal.plural, animate, gender, role.function, nominal.span[0], is_owned, is_modified
    )


def alternatives(nominal: Nominal) -> Coordination | None:
    """The plain nominals that a list of nouns or of modifiers stands for."""
    if isinstance(nominal.head, Coordination):
        first, *others = nominal.head.parts
        if not any(other.modifiers for other in others):  # "old men and women" are all old
            shared = tuple(
                modifier
                for modifier in first.modifiers
                if type(modifier) is not Modifier or _is_adjective(modifier.word.text)
            )
            others = [other._replace(modifiers=shared) for other in others]
        parts = (
            nominal._replace(head=part.head, modifiers=(*nominal.modifiers, *part.modifiers), negated=part.negated)
            for part in (first, *others)
        )
        return nominal.head._replace(parts=tuple(parts))
    for at, listed in enumerate(nominal.modifiers):
        if isinstance(listed, Coordination):
            before, after = nominal.modifiers[:at], nominal.modifiers[at + 1 :]
            plain = (modifier._replace(listed=False) for modifier in listed.parts)
            return listed._replace(
                parts=tuple(nominal._replace(modifiers=(*before, modifier, *after)) for modifier in plain)
            )
    return None


def _is_adjective(word: str) -> bool:
    return wordnet.uses(word, "adj") is not None


def names_one_thing(nominal: Nominal) -> bool:
    """Whether its "and" joins what is true of one individual: "a red and white flag"."""
    lists = [modifier for modifier in nominal.modifiers if isinstance(modifier, Coordination)]
    if isinstance(nominal.head, Coordination) or not all(modifier.listed for modifier in lists[0].parts):
        return False
    words = {modifier.word.text for modifier in lists[0].parts}  # "expected and unexpected errors" are two kinds
    return not (nominal.plural and any({f"un{word}", f"non-{word}", wordnet.opposite(word)} & words for word in words))


def describe(nominal: Nominal, term: Term, context: Context, part: Part = "noun", *, predicated: bool = False) -> Box:
    """That the term is of this nominal, in the mode of `context`. "Every boy and girl" ranges over boys and girls."""
    if listed := alternatives(nominal):
        is_union = listed.connective == "and" and not predicated and not names_one_thing(nominal)
        listed = listed._replace(connective="or") if is_union else listed
        return join(listed, lambda option, inner: describe(option, term, inner, part, predicated=predicated), context)
    adjectives, noun = split(nominal, context.usage) if nominal.modifiers else ([], head_noun(nominal, context))
    is_negated = nominal.negated or noun.startswith("non ")
    noun = noun.removeprefix("non ")
    earlier, context.source.nouns[term] = context.source.nouns.get(term), noun
    own = context._replace(mode=context.negating().mode) if is_negated else context
    if nominal.after and (setting := unreal_setting(nominal.after)):
        # A king in a play need not be a real king, but an actor or a scene in it is a real one.
        is_pretended = noun not in VAGUE_NOUNS and noun not in _PERFORMERS and not context.usage.lexicon.is_thing(noun)
        own = context._replace(mode=(*context.mode, f"in {setting}")) if is_pretended else context
    if noun in VAGUE_NOUNS:
        box: Box = (
            () if noun == "one" else (Sort(term, noun == "person", predicated and not (adjectives or nominal.after)),)
        )
    else:
        box = is_a(noun, term, own.mode, "noun" if adjectives and part == "bare" else part)
    if nominal.owner is not None:
        box += _owner_relation(nominal, noun, term, own)
    core = whole = noun
    for modifier in reversed(adjectives):
        kind, word = _kind(modifier, noun, context), modifier.word.text
        keeps_the_rest = kind in ("intersective", "gradable", "subsective")
        box = _modified(modifier, kind, f"{word} {core if keeps_the_rest else whole}", noun, box, term, own, nominal)
        whole = f"{word} {whole}"
        core = core if keeps_the_rest else whole
    box = (Negation(box),) if is_negated else box
    for predicate in nominal.after:
        box += _postmodifier(predicate, noun, term, context)
    if earlier is not None:  # "a sister who is a nurse" is still a sister, and "a cat or dog" is neither
        context.source.nouns[term] = earlier if predicated or earlier == noun else "one"
    return box


def _kind(modifier: Modifier, noun: str, context: Context) -> str | None:
    word, lexicon = modifier.word.text, context.usage.lexicon
    if kind := lexicon.adjective_class(word):
        return "subsective" if kind == "gradable" and " " in noun and word not in lexicon.added else kind
    if noun in VAGUE_NOUNS or word.startswith(("non-", "not-")) or not word[0].isalpha():
        return "subsective" if word.endswith("ing") and noun not in VAGUE_NOUNS else "intersective"
    last = word.rpartition("-")[2]  # "newly built" and "left-handed" go by their last word, if they must
    forms, usage = (word, lexicon.complement(word) or last), context.usage
    found = (licences.of_adjective(form, noun, stands_alone=form in usage.predicated) for form in forms)
    is_graded = any(wordnet.uses(morphology.positive_form(word, end) or "", "adj") is not None for end in _DEGREES)
    is_clause = word.endswith("ing") and wordnet.uses(word, "adj") is None  # "a barking dog" is a dog that barks
    return next(filter(None, found), "subsective" if is_clause or is_graded or modifier.listed else None)


def _modified(
    modifier: Modifier,
    kind: str | None,
    whole: str,
    noun: str,
    box: Box,
    term: Term,
    context: Context,
    nominal: Nominal,
) -> Box:
    """An attributive adjective, by its class in the lexicon."""
    word = modifier.word.text
    if kind in ("non-committal", "privative", None):
        # A former employee of one firm is no employee of that firm, but may be one of another.
        owned = _owner_relation(nominal, whole, term, context) if nominal.owner is not None else ()
        denied = (Negation(box),) if kind == "privative" and noun not in VAGUE_NOUNS else ()
        return (*is_a(whole, term, context.mode), *owned, *denied)
    if kind == "subsective" and (noun not in VAGUE_NOUNS or word in ("other", "only", "same")):
        base = context.usage.lexicon.complement(word)  # an unmusical goat is a goat that is no musical goat
        denied = (Negation(is_a(f"{base}{whole.removeprefix(word)}", term, context.negating().mode)),)
        own = denied if base else is_a(whole, term, context.mode)
    else:
        own = adjective(word, term, context, standard_for(noun) if kind == "gradable" else TRUE)
    very = is_a(f"{modifier.degree} {whole}", term, context.mode) if modifier.degree else ()
    return (*own, *very, *box)


def possession(noun: str | None, thing: Term, owner: Term, context: Context) -> Fact:
    """ "Friend of" is a relation of its own: a friend of one and enemy of another is no friend of the other."""
    if noun is not None and noun not in VAGUE_NOUNS and context.usage.lexicon.is_relational(noun):
        return Fact(Predicate(noun, slots=("subject", "of"), mode=context.mode), (thing, owner))
    return Fact(Predicate("have", "verb", ("subject", "object"), mode=context.mode), (owner, thing))


def _owner_relation(nominal: Nominal, noun: str, term: Term, context: Context) -> Box:
    """ "The rent of the flat" is the flat's rent, but "a bottle of wine" is not the wine's."""
    owner: NounPhrase = nominal.owner
    first = owner.parts[0] if isinstance(owner, Coordination) else owner
    is_mass = isinstance(first, Determined) and first.determiner.kind in ("bare", "count")
    is_content = not nominal.possessive and (is_mass or noun.rpartition(" ")[2] in _OF_CONTENT)

    def relation(other: Term) -> Box:
        if is_content:
            return (Fact(Predicate(noun, slots=("subject", "of"), mode=context.mode), (term, other)),)
        return (possession(noun, term, other, context),)

    inner = context.in_new_phrase()
    is_depicted = is_content and noun.rpartition(" ")[2] in _DEPICTIONS
    return bind(owner, relation, Role("owner"), inner._replace(unreal=UNREAL) if is_depicted else inner)


def _postmodifier(predicate: object, noun: str, term: Term, context: Context) -> Box:
    """A modifier after a noun. A preposition makes a relational noun, unless it only gives a place."""
    inner = context._replace(mode=(), variables=False, subject=term, peers=None)
    if isinstance(predicate, Coordination):
        return join(
            predicate, lambda part, deeper: _postmodifier(part, noun, term, deeper._replace(mode=context.mode)), context
        )
    if isinstance(predicate, Modal) and predicate.mode == "progressive" and context.source.is_past:
        return say(predicate, term, inner._replace(mode=("past",)))  # "a man wearing a hat came in"
    if not isinstance(predicate, Located):
        return say(predicate, term, inner)
    word = predicate.preposition
    is_office = word in _OF_OFFICE and context.usage.lexicon.is_role(noun)
    if noun in VAGUE_NOUNS or (word in _OF_PLACE and not is_office):
        is_predicated = context.mode and not context.unreal
        return say(predicate, term, inner._replace(mode=context.mode if is_predicated else (), subject=context.subject))
    relation = Predicate(noun, slots=("subject", word), mode=context.mode)
    inner = (
        inner._replace(unreal=UNREAL, subject=context.subject)
        if word == "about"
        else inner._replace(subject=context.subject)
    )
    if getattr(predicate.phrase, "form", "") in ("it", "them"):  # "a right to it" is no right to itself
        inner = inner._replace(subject=term)
    return bind(predicate.phrase, lambda other: (Fact(relation, (term, other)),), Role("oblique"), inner)


def unreal_setting(phrases: tuple[object, ...]) -> str | None:
    """For a phrase such as "in her dreams", its noun: what is so there need not be so."""
    for phrase in phrases:
        match phrase:
            case ("in", Determined(_, Nominal(Leaf(text))), *_):
                return next((noun for noun in (text, *morphology.singulars(text)) if noun in _UNREAL), None)
    return None
