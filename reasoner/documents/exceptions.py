"""Joins an exception that stands in a later sentence to the rule that it narrows."""

import re

from reasoner.english.reader import Line

_EXCEPTION = re.compile(
    r"""(?:(?:however|but),?\ )?
    (?:(?:this|that|these)(?:\ [a-z]+)? | (?:(?:rule|clause|section|paragraph|article)\ )?(?P<cited>[a-z-]*\d[\d.]*))
    \ (?P<rest>(?:do|does|shall|will)(?:\ not|n['’]t)\ apply\ (?:to|if|when|where|while)\ .*)""",
    re.IGNORECASE | re.VERBOSE,
)
CITATION = re.compile(  # of a rule that this one gives way to, or overrides
    r"\b(?:subject to|(?:except|save)(?: \w+){1,5}|notwithstanding|despite|unless|without prejudice to) "
    r"(?:(?:rule|clause|section|paragraph|article|condition|regulation|bylaw)s? |§ ?|(?=(?-i:[A-Z]+-)))"
    r"([a-z-]*\d[\d.]*)",
    re.IGNORECASE,
)


def with_cited_labels(sentences: list[Line], lists: dict[int, int], marks: dict[int, str]) -> list[Line]:
    """Labels each clause that another cites ("subject to rule 4") with its number, so that the two do not clash."""
    cited = (
        {found[1].rstrip(".").casefold() for line in sentences for found in CITATION.finditer(line.text)}
        if marks
        else ()
    )
    numbers = (marks.get(lists.get(line.number or 0, line.number or 0)) for line in sentences)
    return [
        line._replace(label=line.label or number) if number and number in cited else line
        for line, number in zip(sentences, numbers, strict=True)
    ]


def joined(sentences: list[Line], lists: dict[int, int], marks: dict[int, str]) -> list[Line]:
    """`lists` gives the line of each item's lead-in, and `marks` the clause number of each line that has one."""
    found: list[Line] = []
    for line in sentences:
        exception = _EXCEPTION.fullmatch(line.text) if " apply " in line.text else None
        rules = _rules_meant(exception["cited"], found, lists, marks) if exception else []
        for at in rules:
            assert exception is not None
            text = f"This {exception['rest']}" if exception["cited"] else line.text
            found[at] = found[at]._replace(text=f"{found[at].text} {text}")
        found += [] if rules else [line]
    return found


def _rules_meant(cited: str | None, earlier: list[Line], lists: dict[int, int], marks: dict[int, str]) -> list[int]:
    def head(line: Line) -> int:
        return lists.get(line.number or 0, line.number or 0)

    if cited:
        wanted = cited.rstrip(".").casefold()
        names = [(line.label.casefold(), marks.get(head(line), "")) for line in earlier]
        fitting = [at for at, own in enumerate(names) if wanted in own]
        return fitting if len({head(earlier[at]) for at in fitting}) == 1 else []
    if not earlier or earlier[-1].number not in lists:
        return [len(earlier) - 1] * bool(earlier)
    return [at for at, line in enumerate(earlier) if line.number in lists and head(line) == head(earlier[-1])]
