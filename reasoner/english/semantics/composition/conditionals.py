"""Conditionals, whose indefinites and general subjects are the variables of a rule."""

from reasoner.english.semantics.composition.context import Context, join, say, state
from reasoner.english.semantics.composition.nominals import head_noun
from reasoner.english.semantics.composition.predicates import force_of, split_frequency
from reasoner.english.semantics.composition.sentences import (
    THIRD_PERSON,
    as_prohibition,
    as_variable,
    has_expletive_subject,
    is_you,
    state_clause,
    with_present_tense,
)
from reasoner.english.semantics.composition.verbs import is_negative
from reasoner.english.semantics.drs import (
    ALL,
    Box,
    Implication,
    Negation,
    Term,
)
from reasoner.english.syntax import nodes
from reasoner.english.syntax.nodes import (
    SITUATION,
    Clause,
    Conditional,
    Coordination,
    Determined,
    Leaf,
    Modal,
    Negated,
    Pronoun,
    Refusal,
)
from reasoner.english.trees import find, rewrite, walk


def _owner(subject: nodes.NounPhrase) -> object:
    return subject.nominal.owner if isinstance(subject, Determined) else None


def _refers_back(
    condition: nodes.Sentence, subject: nodes.NounPhrase, predicate: nodes.Predicate, context: Context
) -> bool:
    """Whether the condition has a pronoun or a definite that could stand for a phrase of the result."""
    nouns = {head_noun(phrase.nominal, context) for phrase in find(subject, Determined)[: 1 + bool(_owner(subject))]}
    nouns |= {
        head_noun(phrase.nominal, context)
        for phrase in find(predicate, Determined)
        if phrase.determiner.kind in ("a", "any")
    }
    expletives = {id(clause.subject) for clause in find(condition, Clause) if has_expletive_subject(clause)}
    return any(
        (type(node) is Pronoun and node.form in THIRD_PERSON and id(node) not in expletives)
        or (type(node) is Leaf and node.text in THIRD_PERSON)
        or (
            type(node) is Determined
            and node.determiner.kind in ("the", "that")
            and head_noun(node.nominal, context) in nouns
        )
        for node in walk(condition)
    )


@state.register
def _conditional(node: Conditional, context: Context) -> Box:
    link, condition, result, words, trailing = node

    def in_rule(clause: Clause) -> Box:
        return _conditional(node._replace(result=clause), context)

    if _has_mode(result, "would") and _has_mode(condition, "past"):  # a counterfactual proves nothing
        return say(nodes.Whole(context.source.words, "link"), SITUATION, context)
    supposing, following = (
        context.under_negation()._replace(variables=True),
        context._replace(embedded=True, variables=False),
    )
    ruled = as_prohibition(result, context, in_rule, only_if=link == "only if") if isinstance(result, Clause) else None
    if ruled is not None:
        return ruled  # settled first, since the subject loses its "no" when it becomes a variable
    if link in ("if", "unless"):
        result = with_present_tense(result)
    trailing = trailing or _is_cataphoric(condition, result)
    if trailing and isinstance(result, Coordination) and result.connective == "and":
        return join(result, lambda part, inner: _conditional(node._replace(result=part), inner), context)
    is_rule = _begins_with_variable(condition) and isinstance(result, Clause) and isinstance(result.subject, Pronoun)
    if trailing and isinstance(result, Clause):
        subject, is_rule = result.subject, is_you(result.subject)
        if (
            isinstance(subject, Coordination)
            and subject.connective in ("and", "or")
            and all(map(as_variable, subject.parts))
        ):
            each = subject._replace(connective="and")
            return join(
                each,
                lambda part, inner: _conditional(node._replace(result=result._replace(subject=part)), inner),
                context,
            )
        if link in ("if", "unless") and as_variable(subject) is None and not is_rule:
            result = _with_variable_object(result, condition, context)
        is_of_each = link == "only if" and force_of(result.predicate) == "rule"  # "A guest may stay only if it rains"
        if isinstance(subject, Determined | nodes.Excepting) and (
            (is_of_each and as_variable(subject)) or _refers_back(condition, subject, result.predicate, context)
        ):
            if (variable := as_variable(subject)) is not None:
                result = Clause(variable, Negated(result.predicate) if is_negative(subject) else result.predicate)
                following, is_rule = following._replace(variables=True), True
            elif isinstance(subject, Determined) and subject.determiner.kind == "share":
                return _with_proviso(node, context)
    share = None
    if is_rule and link in ("if", "unless") and (often := split_frequency(result.predicate, context)):
        share, result = often[0], result._replace(predicate=often[2])
    if trailing:
        result_box, condition_box = state(result, following), state(condition, supposing)
    else:
        condition_box, result_box = state(condition, supposing), state(result, following)
    share = None if share == ALL else share
    return (Implication(link, condition_box, result_box, trailing, (), share, str(words), following.variables),)


def _is_cataphoric(condition: nodes.Sentence, result: nodes.Sentence) -> bool:
    """In "If they are late, players must pay", the pronoun stands for the subject that follows."""
    first = next((node for node in walk(condition) if type(node) in (Pronoun, nodes.Proper, Leaf)), None)
    owners = [nominal.owner for nominal in find(condition, nodes.Nominal)[:1] if nominal.possessive]
    is_plural = isinstance(result, Clause) and isinstance(result.subject, Determined) and result.subject.nominal.plural
    forms = {getattr(node, "form", "") for node in (first, *owners)}
    return is_plural and not forms.isdisjoint({"they", "their"}) and as_variable(result.subject) is not None


def _with_variable_object(result: Clause, condition: nodes.Sentence, context: Context) -> Clause:
    """ "The desk must close every account unless it is new" is about any one account."""
    arguments = [part.phrase for part in find(result.predicate, nodes.Argument)[:1] if part.slot == "object"]
    objects = [phrase for phrase in arguments if isinstance(phrase, Determined)]
    if not objects or objects[0].determiner.words not in ("every", "each"):
        return result
    subjects = [clause.subject for clause in find(condition, Clause)[:1] if isinstance(clause.predicate, nodes.Copula)]
    noun = head_noun(objects[0].nominal, context)
    is_named = any(
        part.determiner.kind in ("the", "that") and f" {noun}".endswith(f" {head_noun(part.nominal, context)}")
        for part in find(condition, Determined)
    )
    if find(result.predicate, Negated) or not (is_named or any(getattr(part, "form", "") == "it" for part in subjects)):
        return result
    return rewrite(result, lambda node: node._replace(determiner=nodes.Determiner("a")) if node is objects[0] else node)


def _has_mode(sentence: nodes.Sentence, mode: str) -> bool:
    return any(modal.mode == mode for modal in find(sentence, Modal))


def _begins_with_variable(condition: nodes.Sentence) -> bool:
    return any(is_you(clause.subject) or as_variable(clause.subject) for clause in find(condition, Clause)[:1])


def _with_proviso(node: Conditional, context: Context) -> Box:
    """ "Most poets sing if they are happy" is about the happy ones."""
    if node.link not in ("if", "unless"):
        reason = f'"{node.link}" after this subject has no one meaning'
        raise Refusal(node.words.leaves[0].position - 1, reason, 'Begin with "every" or "a".', final=True)

    def proviso(_: Term) -> Box:
        box = state(node.condition, context.under_negation())
        return box if node.link == "if" else (Negation(box),)

    return state_clause(node.result, context, proviso)
