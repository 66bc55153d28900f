import json
from itertools import islice

import pytest
import torch
from safetensors.torch import save_file

from reasoner import BadInput
from reasoner.cli import main
from reasoner.generation import corpus, storage, training
from reasoner.generation.evaluation import word_accuracy

TINY = {"attentive": {"width": 24, "layers": 1}, "paper": {}}


def tiny(kind, pairs, vectors):
    return training.new_model(kind, pairs, vectors, 0, **TINY[kind])


def recursive_loss(model, pair):
    """The paper's equations, node by node."""
    words, relations = model.inventory.words, model.inventory.relations

    def children(tree, node):
        return [child for child, head in enumerate(tree.shape.heads) if head == node != child]

    def up(node, tree=pair.premise):
        borne = relations(tree.shape.relations)
        below = sum(up(child) @ model.upward[borne[child]] for child in children(tree, node))
        return torch.tanh(
            model.vectors[words(tree.words)[node]] @ model.from_word + below + model.upward_bias[borne[node]]
        )

    def down(node, above, tree=pair.conclusion):
        relation = relations(tree.shape.relations)[node]
        state = torch.tanh(above @ model.downward[relation] + model.downward_bias[relation])
        wanted = model.inventory.choices[relation].index(words(tree.words)[node])
        own = -model.predictors[relation](state).log_softmax(0)[wanted]
        return own + sum(down(child, state) for child in children(tree, node))

    return down(pair.conclusion.shape.root, up(pair.premise.shape.root))


def test_the_batched_model_is_the_recursive_one(pairs, vectors):
    model = tiny("paper", pairs, vectors)
    chance = torch.Generator().manual_seed(0)
    with torch.no_grad():  # near the identity, the relations' matrices could be mixed up unnoticed
        for parameter in model.parameters():
            parameter.copy_(0.3 * torch.randn(parameter.shape, generator=chance))
    batch = pairs[::3]
    batched = model.loss(batch)
    plain = sum(recursive_loss(model, pair) for pair in batch) / sum(len(pair.conclusion.words) for pair in batch)
    torch.testing.assert_close(batched, plain)
    gradients = (
        torch.autograd.grad(loss, list(model.parameters()), materialize_grads=True) for loss in (batched, plain)
    )
    torch.testing.assert_close(*gradients)


def test_the_papers_matrices_start_near_the_identity(pairs, vectors):
    model = tiny("paper", pairs, vectors)
    for matrix in (model.from_word, *model.upward, *model.downward):
        assert 0 < (matrix - torch.eye(24)).abs().max() < 0.1


def test_padding_changes_nothing_in_the_attentive_model(pairs, vectors):
    model, batch = tiny("attentive", pairs, vectors).eval(), pairs[:16]
    premises, shapes = [pair.premise for pair in batch], [pair.conclusion.shape for pair in batch]
    assert model.fill(premises, shapes) == [
        model.fill([premise], [shape])[0] for premise, shape in zip(premises, shapes, strict=True)
    ]


@pytest.mark.parametrize("kind", TINY)
def test_the_loss_falls_and_the_model_survives_saving(kind, pairs, vectors, tmp_path):
    model = tiny(kind, pairs, vectors)
    model.learning_rate = 0.02
    losses = [step.loss for step in training.Trainer(model, pairs, 25, 20, 0).run()]
    assert sum(losses[-4:]) < sum(losses[:4]) / 3
    storage.save_model(model, tmp_path / "model")
    accuracy = word_accuracy(storage.load_model(tmp_path / "model"), pairs)
    assert accuracy.model == pytest.approx(word_accuracy(model, pairs).model, abs=0.02)
    assert accuracy.model > accuracy.baseline + 0.1


@pytest.mark.parametrize("kind", TINY)
def test_a_resumed_run_ends_where_an_unbroken_one_does(kind, pairs, vectors, tmp_path):
    def trainer(seed=0):
        return training.Trainer(tiny(kind, pairs, vectors), pairs, 2, 20, seed)

    state = torch.random.get_rng_state()
    training.train(trainer(), tmp_path / "unbroken")
    broken = trainer()
    assert len(list(islice(broken.run(), 3))) == 3
    broken.save(tmp_path / "resumed.checkpoint")
    with pytest.raises(BadInput, match="other data or settings"):
        training.train(trainer(seed=1), tmp_path / "resumed")
    resumed = trainer()
    resumed.resume(tmp_path / "resumed.checkpoint")
    assert resumed.done == 3
    training.train(trainer(), tmp_path / "resumed")
    assert (tmp_path / "resumed").read_bytes() == (tmp_path / "unbroken").read_bytes()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["resumed", "unbroken"]
    assert torch.equal(state, torch.random.get_rng_state())


def test_the_papers_filter():
    texts = [
        ("Two men aren't running.", "They're resting."),
        ("A man is runnnig.", "A man moves."),
        ("Go " * 16, "Go."),
    ]
    (kept,) = corpus.well_spelled(corpus.parsed_pairs(texts, 15))
    assert kept.premise.words[0] == "two"


def test_train_and_evaluate_on_snli_as_published(texts, vectors, tmp_path, capsys):
    records = [
        {"gold_label": "entailment", "sentence1": premise, "sentence2": hypothesis} for premise, hypothesis in texts
    ]
    records += [
        {"gold_label": label, "sentence1": "A cat sits.", "sentence2": "A cat is tired."} for label in ("neutral", "-")
    ]
    data, model = tmp_path / "snli.jsonl", str(tmp_path / "model.safetensors")
    data.write_text("\n".join(map(json.dumps, records)))
    command = ["train", str(data), model, "--kind", "paper", "--vectors", vectors, "--epochs", "2", "--dev", str(data)]
    assert main(command) == 0
    assert f"{len(texts)} pairs" in capsys.readouterr().out
    assert main(command) == 2
    assert "already there" in capsys.readouterr().err
    assert main(["evaluate", str(data), "--model", model, "--premises", "3", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert (figures["pairs"], len(figures["outputs"])) == (len(texts), 3)
    assert main([*command, "--force", "--vectors", "en_core_web_sm"]) == 2
    assert "no word vectors" in capsys.readouterr().err
    assert main([*command, "--force", "--vectors", "en_core_web_xx"]) == 2
    assert "python -m spacy download en_core_web_xx" in capsys.readouterr().err


def test_files_that_are_not_models(tmp_path):
    (tmp_path / "text").write_text("A dog runs.")
    save_file({"a": torch.zeros(1)}, tmp_path / "other")
    save_file({"a": torch.zeros(1)}, tmp_path / "later", {"reasoner": '{"format": 99}'})
    (tmp_path / "cut").write_bytes(storage.SHIPPED.read_bytes()[:1_000_000])
    for name, cause in (
        ("text", "not a model"),
        ("other", "not a model"),
        ("cut", "damaged"),
        ("later", "later version"),
        ("none", "cannot read"),
    ):
        with pytest.raises(BadInput, match=cause):
            storage.load_model(tmp_path / name)
