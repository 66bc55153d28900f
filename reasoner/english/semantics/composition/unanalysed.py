"""Phrases that are kept whole. Each is one predicate, and the pronouns in it are its arguments."""

from collections.abc import Callable, Sequence

from reasoner.english.lexicon import morphology, wordnet
from reasoner.english.semantics.composition.context import Context, Role, Scope, bind, say
from reasoner.english.semantics.drs import Anaphor, Box, Fact, Term, Traits
from reasoner.english.semantics.usage import form_of
from reasoner.english.syntax.nodes import Determined, Determiner, Leaf, Nominal, Pronoun, Whole, Words
from reasoner.logic.formulas import Predicate

HOLE = "…"
_OWNERS = frozenset("his its their your my our".split())
_PRONOUNS = frozenset("he she it they him her them you himself herself itself themselves yourself".split())
_EITHER_FORM = frozenset({"prefer", "hate", "continue", "cease"})  # "prefers walking" is "prefers to walk"
_UNINFLECTED = {"are": "is", "am": "is", "were": "was", "has": "have", "does": "do", "an": "a"}


def wording(words: Words, context: Context) -> tuple[str, list[Pronoun | Determined]]:
    """The words without agreement, with a hole for each anaphor; and the anaphors, in order."""
    texts: list[str] = []
    holes: list[Pronoun | Determined] = []
    for index, leaf in enumerate(words.leaves):
        text, following = leaf.text, words.leaves[index + 1 : index + 2]
        is_inner = text in ("they", "them", "their") and any(
            _is_of_persons(earlier) for earlier in words.leaves[:index]
        )
        is_inner |= text == "it" and bool(following) and following[0].tag == "ADJ"  # "makes it hard to"
        if leaf.tag != "NAME" and not is_inner and (text in _OWNERS or text in _PRONOUNS):
            owns = text in _OWNERS or (text == "her" and bool(following) and following[0].tag[0] in "NMAC")
            holes.append(Pronoun(text, leaf.position))
            texts.append(f"{HOLE}'s" if owns else HOLE)
        elif texts[-1:] in (["the"], ["that"]) and text in context.source.indefinites:
            noun = Nominal(leaf._replace(tag="Nsg"), False, (leaf.position, leaf.position + 1))
            holes.append(Determined(Determiner("the"), noun))
            texts[-1] = HOLE
        elif text in context.source.variables:
            holes.append(Pronoun(text, leaf.position))
            texts.append(HOLE)
        elif text == "'s" and leaf.tag == "'s" and texts[-1:] == [HOLE]:
            texts.append("is")
        elif ":" in words.texts[:index]:  # quoted speech stays as it was spoken
            texts.append(text)
        elif text not in (",", ":", "own"):
            is_third = leaf.tag[0].isupper() and leaf.tag[0] != "N" and form_of(leaf) == "third"
            texts.append(
                context.usage.verb(leaf) if is_third else _UNINFLECTED.get(text, text[0] + text[1:].replace("-", " "))
            )
    return " ".join(texts), holes


def _is_of_persons(leaf: Leaf) -> bool:
    """Whether it is a plural of persons, which binds a later "they": "stop users from losing their work"."""
    return leaf.tag == "Npl" and any(wordnet.listed(stem, "person") for stem in morphology.singulars(leaf.text))


def fill(holes: Sequence[Pronoun | Determined], then: Callable[[tuple[Term, ...]], Box], context: Context) -> Box:
    """Binds each anaphor in turn, and passes their terms to `then`."""
    if not holes:
        return then(())

    def rest(first: Term) -> Box:
        return fill(holes[1:], lambda others: then((first, *others)), context)

    box = bind(holes[0], rest, Role("object" if _is_object(holes[0], context) else "owner"), context.in_new_phrase())
    return tuple(part._replace(lenient=True) if type(part) is Anaphor else part for part in box)


def _is_object(hole: Pronoun | Determined, context: Context) -> bool:
    """An object cannot stand for the subject: "The system asks the user to enter it"."""
    if not isinstance(hole, Pronoun) or hole.form != "it":
        return getattr(hole, "form", "") in ("them", "him")
    before = context.source.words.leaves[max(hole.position - 2, 0) : hole.position]
    return [leaf.text for leaf in before[:1]] == ["to"] and before[-1].tag == "Vbase"


def hole_slots(text: str) -> list[str]:
    return [f"{text}/{number}" for number in range(text.count(HOLE))]


def _verb_stem(leaf: Leaf, context: Context) -> Leaf:
    """The tense of the first verb is in the mode, and not in the phrase."""
    if leaf.tag[0].isupper():
        return leaf._replace(text=context.usage.verb(leaf), tag="Vbase")
    stems = morphology.all_verb_stems(leaf.text)
    return leaf._replace(text=stems[0]) if stems else leaf


@say.register
def _whole(whole: Whole, term: Term, context: Context) -> Box:
    leaves = whole.words.leaves
    if whole.role == "verb":
        first = next(index for index, leaf in enumerate(leaves) if leaf.tag not in ("HEDGE", "IDLE", "ADV", "PLAINADV"))
        after = leaves[first + 1 :]
        has_that = after and after[0].tag == "that" and leaves[first].tag.startswith(("Says", "Knows", "Proves"))
        verb = _verb_stem(leaves[first], context)
        if verb.text in _EITHER_FORM and after and after[0].tag.endswith("ing"):
            after = (after[0]._replace(text="to", tag="to"), _verb_stem(after[0], context), *after[1:])
        leaves = (verb, *after[bool(has_that) :], *leaves[:first])
    text, holes = wording(Words(leaves), context)
    if whole.role not in ("verb", "link"):
        noun = context.source.nouns.get(term, "one") if whole.role == "after noun" else ""
        text = f"be {text}" if not noun else f"be the {noun} {text}"
    predicate = Predicate(
        text, "link" if whole.role == "link" else "phrase", ("subject", *hole_slots(text)), mode=context.mode
    )
    return fill(holes, lambda others: (Fact(predicate, (term, *others)),), context)


@bind.register
def _abstraction(whole: Whole, scope: Scope, role: Role, context: Context) -> Box:
    """ "Smoking", "what he said": an individual known only by its words."""
    position = whole.words.leaves[0].position
    referent = context.source.referent(position)
    traits = Traits(str(whole.words), animate=False, role=role.function, position=position)
    return (Anaphor(referent, "the", traits, scope(referent), _whole(whole, referent, context.in_new_phrase())),)
