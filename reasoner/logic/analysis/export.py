"""The set-level problem as a file: an SMT-LIB 2 script, a TPTP problem, or a theory in logic."""

from collections.abc import Callable, Hashable, Sequence

from reasoner.errors import BadInput
from reasoner.logic.formulas import TRUE, Formula, Name, Of, Same, Share, conjoin, negate
from reasoner.logic.notation import printing, tptp
from reasoner.logic.notation.signature import Signature
from reasoner.logic.premises import StatedChance
from reasoner.logic.solve.decide import is_monadic
from reasoner.logic.solve.populations import FiniteModelSearch
from reasoner.logic.solve.prover import Prover
from reasoner.logic.solve.translation import Translation
from reasoner.logic.structure import as_classes, conjuncts, hoist, leaves, symbols, universal
from reasoner.session import Session

MOST_INSTANCES = 2_000_000  # sentences times kinds of individual


def script(
    labelled: Sequence[tuple[str, Formula]], label_of: Callable[[Hashable], str | None], session: Session
) -> str:
    """Each sentence comes with a comment, and `label_of` says what a predicate, name, scale or unit is."""
    sentences = [hoist(sentence) for _, sentence in labelled]
    has_shares = any(isinstance(leaf, Share) for sentence in sentences for leaf in leaves(sentence))
    meanings: dict[Hashable, Hashable] = {}
    translation: Translation
    if has_shares and is_monadic(sentences):
        sentences, classes = as_classes(sentences)
        meanings = {symbols(plain)[0]: unit for unit, plain in classes.items()}
        kinds = _enough_kinds(sentences)
        if kinds * len(sentences) > MOST_INSTANCES:
            raise BadInput(f"with its shares, this theory would take more than {MOST_INSTANCES:,} formulas to export")
        translation, logic = FiniteModelSearch(sentences, kinds, session), "QF_UFLIA"
        meaning = (
            f"The population is the named individuals and any number of copies of {kinds} others, which is enough."
        )
    else:
        translation, logic = Prover(sentences, session), "ALL"
        meaning = "There are quantifiers, so a solver may need its search for finite models to say sat."
        translation.assert_all()
        if not translation.complete:
            meaning = "Sizes of sets have sound but incomplete axioms: unsat is a proof, but sat shows nothing."
    legend = [(name, label_of(meanings.get(key, key))) for key, name in translation.declared.items()]
    comments = [
        "unsat: these sentences cannot all be true.",
        meaning,
        *(f"c{position}: {label}" for position, (label, _) in enumerate(labelled)),
        *(f"{name}: {label}" for name, label in legend if label),
    ]
    lines = [*(_comment(";", text) for text in comments), f"(set-logic {logic})", translation.solver.script()]
    return "\n".join([*lines, "(check-sat)", ""])


def tptp_problem(
    labelled: Sequence[tuple[str, Formula]],
    conjecture: tuple[str, Formula] | None,
    signature: Signature,
    session: Session,
) -> str:
    sentences = [tptp.Sentence(*pair) for pair in labelled]
    sentences += [tptp.Sentence(*conjecture, "conjecture")] if conjecture else []
    meaning = "Theorem: the conjecture follows." if conjecture else "Unsatisfiable: these sentences cannot all be true."
    lines = [_comment("%", meaning)]
    for label, annotated in tptp.problem(sentences, signature, session):
        lines += [*[_comment("%", label)] * bool(label), annotated]
    return "\n".join([*lines, ""])


def theory_file(
    labelled: Sequence[tuple[str, Formula]],
    chances: Sequence[tuple[str, Sequence[StatedChance]]],
    signature: Signature,
    session: Session,
) -> str:
    """All that a proof may use, as a theory in logic. There constants may be equal, so it says which differ."""
    stated = [(label, printing.write(formula, signature)) for label, formula in labelled if formula != TRUE]
    stated += [(label, printing.write(TRUE, signature, chances=own)) for label, own in chances]
    lines = ["language = logic", *(line for label, text in stated for line in (f"# {' '.join(label.split())}", text))]
    names = tptp.names_that_differ([formula for _, formula in labelled])
    lines += ["# different names are different individuals"] * (len(names) > 1)
    for at, name in enumerate(names[:-1]):
        session.check()
        lines.append(printing.write(conjoin(negate(Same(name, other)) for other in names[at + 1 :]), signature))
    return "\n".join([*lines, ""])


def _enough_kinds(sentences: Sequence[Formula]) -> int:
    """How many kinds of individual a model needs at most.

    One for each witness, one for each share (by Carathéodory's theorem), and one for the copies of each name that
    scaling to whole numbers makes.
    """
    parts = {part for sentence in sentences for part in conjuncts(sentence) if universal(part) is None}
    demands = {leaf for part in parts for leaf in leaves(part) if not isinstance(leaf, Of)}
    names = {symbol for sentence in sentences for symbol in symbols(sentence) if isinstance(symbol, Name)}
    return len(demands) + len(names) + 1


def _comment(mark: str, text: str) -> str:
    """On one line and in ASCII, so that no text can end the comment."""
    return f"{mark} " + " ".join(text.split()).encode("unicode_escape").decode()
