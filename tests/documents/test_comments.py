import pytest

TEXT = [
    "Every member of #sales is a clerk.",
    "Every alert is in channel #sales or is muted.",
    "Bo moderates #sales.",
    "Bo knows C#.",
    "Bo owns item #4.",
    "Bug # 32 is a fault.",
    "The # of seats is 4.",
    "every member of #sales is a clerk",
    "no alert is in channel #sales",
    "bo moderates #sales or is a guest",
]


@pytest.mark.parametrize("sentence", TEXT)
def test_a_hash_in_a_sentence_is_text(sentences, sentence):
    assert sentences(f"{sentence}\nNo clerk is a guest.") == [sentence, "No clerk is a guest."]
    assert sentences(f"- {sentence} # why") == sentences([sentence]) == [sentence]


@pytest.mark.parametrize("comment", ["# why", "#why", "#Bo hums.", "#? Bo hums. => open", "## note", "# 4 of them."])
@pytest.mark.parametrize(
    "layout", ["Jo sings. {}", "Jo sings.\t{}", "{}\nJo sings.", "Jo sings.\n  {}", "Jo sings  {}"]
)
def test_comments_stay_comments(sentences, layout, comment):
    assert sentences(layout.format(comment) + "\nAl reads.") in (["Jo sings.", "Al reads."], ["Jo sings", "Al reads."])


def test_a_comment_inside_a_wrapped_sentence_and_marks_inside_a_comment(sentences):
    assert sentences("Every member of # why\nthe club sings.") == ["Every member of the club sings."]
    assert sentences("Jo sings. # a `b <!-- *c\nBo hums. # d` --> e*") == ["Jo sings.", "Bo hums."]


def test_a_tag_can_begin_a_wrapped_line_an_item_or_a_bullet(sentences):
    assert sentences("Every member of\n#sales is a clerk.") == ["Every member of #sales is a clerk."]
    assert sentences(["#sales is a channel."]) == sentences("- #sales is a channel.") == ["#sales is a channel."]


@pytest.mark.parametrize(("text", "comment"), [("jo sings #why", "#why"), ("jo sings\n\n#bo hums.", "#bo hums.")])
def test_a_comment_that_could_be_text_is_listed(document, text, comment):
    found = document(text)
    assert ([line.text for line in found.sentences], [passage.text for passage in found.ignored]) == (
        ["jo sings"],
        [comment],
    )
