"""A count with a list of as many items: "three birds: an owl, a crow and a wren". Each item is an individual."""

from itertools import combinations

from reasoner.english.semantics.composition.context import Context, Role, Scope
from reasoner.english.semantics.composition.nominals import describe
from reasoner.english.semantics.drs import Aside, Box, Disjunction, Identity, Mention, Negation, Term, Traits
from reasoner.english.semantics.usage import item_name
from reasoner.english.syntax.nodes import Determined, Exemplified, NounPhrase, Proper
from reasoner.logic.formulas import Name


def fellows(term: Term, at: Context) -> tuple[Name, ...]:
    """The items of the latest list that has the individual, itself included."""
    return next((names for names in reversed(at.usage.enumerations) if term in names), ())


def one_of(names: tuple[Name, ...], term: Term) -> Box:
    return (Disjunction(tuple((Identity(term, name),) for name in names)),)


def item(phrase: NounPhrase, at: Context, *, compared: bool) -> Name | None:
    """What "the owl" stands for. "The plums" are one item where they are compared, and else many plums."""
    if not at.usage.enumerations or type(phrase) is not Determined or phrase.determiner.kind != "the":
        return None
    name = item_name(phrase)
    return name if name and fellows(name, at) and (compared or not phrase.nominal.plural) else None


def enumerated(node: Exemplified, names: tuple[Name, ...], scope: Scope, role: Role, at: Context) -> Box:
    """That the items differ, and what each is. The scope is said of each that is no kind."""
    inner, kind = at.in_new_phrase(), node.phrase.nominal
    facts: Box = tuple(
        Negation((Identity(*pair),)) for pair in combinations(names, 2) if not pair[0].proper or not pair[1].proper
    )
    said: Box = ()
    for part, name in zip(node.examples.parts, names, strict=True):
        if type(part) is Proper:
            spelling = " ".join(leaf.spelling for leaf in part.words.leaves)
            said += (Mention((name,), Traits(spelling, role=role.function, position=part.words.span[0])),)
        elif part.nominal.plural:
            continue
        else:
            facts += describe(part.nominal, name, inner)
        facts += describe(kind, name, inner)
        said += scope(name)
    together = Mention(names, Traits(plural=True, role=role.function, position=kind.span[0]))
    return (together, Aside(facts), *said)
