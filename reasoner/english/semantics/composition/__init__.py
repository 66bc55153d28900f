"""From a syntax tree to a discourse structure. Importing a module gives its kinds of node their meaning."""

from reasoner.english.semantics.composition import adjectives, conditionals, nominals, noun_phrases, predicates, verbs  # noqa: F401
from reasoner.english.semantics.composition.context import Source as Source
from reasoner.english.semantics.composition.sentences import compose as compose
