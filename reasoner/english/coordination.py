"""Lists joined by and, or and nor, for any kind of phrase."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeAlias

from reasoner.english.parser import rule
from reasoner.english.scene import Leaf, Refusal, Scene
from reasoner.logic.formulas import Formula, both, conjoin, disjoin, negate

Connective: TypeAlias = Literal["and", "or", "nor", "xor"]


def join(scene: Scene, connective: Connective, parts: Sequence[Callable[[], Formula]]) -> Formula:
    if connective == "and":
        return conjoin([part() for part in parts])
    with scene.embedding(denying=connective == "nor"):
        options = [part() for part in parts]
    if connective == "xor":
        return both(disjoin(options), negate(conjoin(options)))
    return disjoin(options) if connective == "or" else negate(disjoin(options))


def _ambiguous(_: Scene, __: object, word: Leaf, *___: object) -> None:
    advice = 'Split it into two sentences, or bracket whole ones: "(John sings or Mary sings) and Sam sings."'
    raise Refusal(word.position, '"and" and "or" together can be grouped in two ways', advice)


def coordinate(
    whole: str, item: str, build: Callable[[Scene, Connective, list[Any]], Any], cost: float, only: str = "and or"
) -> None:
    """Rules for "A, B and C". One list has one connective, since "A and B or C" has two meanings."""
    connectives: tuple[Connective, ...] = ("and", "or", "nor")
    for connective in connectives:
        if connective.replace("nor", "or") not in only.split():
            continue
        rest, word = f"{item}_{connective}", "and|but" if connective == "and" else connective
        rule(f"{rest} -> ,? {word} {item}")(lambda _, last: [last])
        rule(f"{rest} -> ,|{word} {item} {rest}")(lambda _, first, others: [first, *others])

        def action(
            scene: Scene, first: Any, others: list[Any], not_both: Leaf | None = None, by: Connective = connective
        ) -> Any:
            return build(scene, "xor" if not_both else by, [first, *others])

        opener = {"and": "both?", "or": "either?", "nor": "neither"}[connective]
        rule(f"{whole} -> {opener} {item} {rest}", cost)(action)
        if connective != "nor":
            rule(f"{whole} -> {item} <{'or' if connective == 'and' else 'and'}> {item} {rest}", cost + 2)(_ambiguous)
        if connective == "or":
            rule(f"{whole} -> either? {item} {rest} ,? but not|never <both>", cost)(action)
