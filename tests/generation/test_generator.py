"""The shipped model."""

import json
from xml.etree import ElementTree

import pytest

from reasoner import BadInput, Generator
from reasoner.cli import main
from reasoner.generation import ranking, storage, trees
from reasoner.generation.model import Proposal

CAKE = "A young boy is eating cake with a spoon."


@pytest.fixture(scope="module")
def generator():
    return Generator()


def test_it_is_small():
    assert storage.SHIPPED.stat().st_size < 20e6


def test_generation(generator):
    found = generator.generate(CAKE)
    texts = [inference.text for inference in found]
    assert (len(set(texts)), CAKE in texts) == (5, False)
    assert {inference.text: inference.verdict for inference in found}["A boy is eating cake."] == "entailed"
    assert [inference.score for inference in found] == sorted((inference.score for inference in found), reverse=True)
    assert generator.generate(f"  {CAKE.upper()}\n", 1)[0].text.casefold().startswith("a ")


def test_it_copies_words_that_it_has_never_seen(generator):
    assert "zorblat" not in generator.model.inventory.words.names
    assert (
        "zorblat"
        in generator.generate("A tall woman is holding a zorblat in the park.", 1, "A man is holding a cup.")[0].text
    )


def test_a_template_gives_the_tree(generator):
    (found,) = generator.generate("A small brown dog is running across a field.", like="The cat is black.")
    assert trees.parse(found.text).shape.heads == trees.parse("The cat is black.").shape.heads
    assert "dog" in found.text


def test_what_the_reasoner_refutes_is_dropped(generator, monkeypatch):
    proposals = [
        Proposal(tuple(text.split()), 0) for text in ("no boy is eating cake .", "of of of .", "a boy is happy .")
    ]
    monkeypatch.setattr(ranking, "best_first", lambda *_: proposals)
    assert [(inference.text, inference.verdict) for inference in generator.generate(CAKE)] == [
        ("Of of of.", None),
        ("A boy is happy.", "open"),
    ]


def test_chain_and_network(generator):
    chain = generator.chain("A man in a red jacket is climbing a snowy mountain.", 3)
    assert len({inference.text for inference in chain}) == 3
    assert chain[1] in generator.generate(chain[0].text)
    network = generator.network([CAKE, "A small boy is eating cake at a party."], 2, 3)
    assert max(degree for _, degree in network.in_degree) > 1
    assert all(edge["inference"].text == conclusion for _, conclusion, edge in network.edges(data=True))


def test_substitution_keeps_agreement(generator):
    table = generator.substitutions(
        "A boy in a beige shirt is sleeping in a car.", {"boy": ["girl"]}, "A boy is in his car."
    )
    assert [inference.text.split()[-2] for inference in table.values()] == ["his", "her"]
    with pytest.raises(BadInput, match="no 'cat'"):
        generator.substitutions(CAKE, {"cat": ["dog"]})


@pytest.mark.parametrize("sentence", ["", " ... ", None, "word " * 61, "a," * 400])
def test_bad_sentences(generator, sentence):
    with pytest.raises(BadInput):
        generator.generate(sentence)


def test_words_are_joined_as_english():
    words = ["a", "old", "man", "'s", "t", "-", "shirt", "is", "n't", "in", "paris", "."]
    assert trees.sentence_of(words, trees.parse("A man is in Paris.")) == "An old man's t-shirt isn't in Paris."


def test_the_command(capsys, tmp_path):
    assert main(["generate", CAKE, "-n", "2", "--json"]) == 0
    assert [set(inference) for inference in json.loads(capsys.readouterr().out)["inferences"]] == [
        {"text", "verdict", "score"}
    ] * 2
    assert main(["generate", "A <b>boy</b> pays $5 or $6.", "--steps", "2", "--picture", str(tmp_path / "a.svg")]) == 0
    texts = [element.text for element in ElementTree.parse(tmp_path / "a.svg").iterfind(".//{*}text")]
    assert "A <b>boy</b> pays $5 or $6." in texts
    capsys.readouterr()
    assert main(["generate", CAKE, "--substitute", "boy=girl"]) == 0
    assert capsys.readouterr().out.count("girl") == 2
