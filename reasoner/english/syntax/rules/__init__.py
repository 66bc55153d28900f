"""The grammar, by topic. Importing a module adds its rules."""

from reasoner.english.syntax.rules import (  # noqa: F401
    adjectives,
    amounts,
    attitudes,
    chances,
    conditionals,
    existence,
    fronting,
    nominals,
    noun_phrases,
    policies,
    predicates,
    puzzles,
    questions,
    relatives,
    sentences,
    times,
    unparsed,
    verbs,
)
