"""The commands of the extra `generate`."""

from pathlib import Path

from reasoner import extras
from reasoner.cli.terminal import DONE, show, show_json
from reasoner.documents import files, problems
from reasoner.errors import BadInput


def generate(
    sentences: list[str],
    count: int | None,
    like: str | None,
    steps: int | None,
    picture: str | None,
    substitute: list[tuple[str, str]],
    model: str | None,
    seed: int,
    as_json: bool,
) -> int:
    from reasoner.generation.generator import Generator

    if substitute and (steps or picture):
        raise BadInput("--substitute cannot be combined with --steps or --picture")
    if picture:
        from reasoner import pictures

        pictures.require_writable(picture)
    generator = Generator(model, seed=seed)
    if steps or picture:
        network = generator.network(sentences, steps or 1, count or 1, like)
        found = {one: [edge["inference"] for edge in network[one].values()] for one in network if network[one]}
        if picture:
            pictures.network(network).save(picture)
    elif substitute:
        swaps = {word: [other.strip() for other in others.split(",")] for word, others in substitute}
        tables = [generator.substitutions(sentence, swaps, like) for sentence in sentences]
        found = {variant: [one] if one else [] for table in tables for variant, one in table.items()}
    else:
        found = {sentence: generator.generate(sentence, count or 5, like) for sentence in sentences}
    for premise, inferences in found.items():
        if as_json:
            show_json({"premise": premise, "inferences": [vars(one) for one in inferences]})
        else:
            show("\n  ".join([premise, *map(str, inferences or ["(nothing that the premise allows was generated)"])]))
    return DONE


def entailments(path: str) -> list[tuple[str, str]]:
    with files.opened(path) as text:
        listed = (one for one in problems.parse(text) if one.gold == "entailed" and not one.fault)
        return [(" ".join(one.premises), one.hypothesis) for one in listed]


def train(
    file: str,
    output: str,
    kind: str,
    dev: str | None,
    vectors: str,
    most_words: int,
    epochs: int | None,
    batch_size: int | None,
    seed: int,
    force: bool,
) -> int:
    extras.require("generate", "training")
    from reasoner.generation import corpus, training, trees

    if Path(output).exists() and not (force and Path(output).is_file()):
        raise BadInput(f"{output} is already there; name another file, or pass --force to replace it")
    if not Path(output).parent.is_dir():
        raise BadInput(f"there is no folder {Path(output).parent} to write the model in")
    trees.pipeline(vectors)  # so that a missing one is reported before the long wait
    checks = corpus.parsed_pairs(entailments(dev), corpus.PAPERS_LIMIT) if dev else []
    pairs = corpus.well_spelled(corpus.parsed_pairs(entailments(file), most_words))
    model = training.new_model(kind, pairs, vectors, seed)
    trainer = training.Trainer(model, pairs, epochs or model.epochs, batch_size or model.batch_size, seed)
    training.train(trainer, Path(output), checks)
    show(f"wrote {output}, trained on {len(pairs):,} pairs")
    return DONE


def evaluate(file: str, model: str | None, premises: int, judge: str | None, seed: int, as_json: bool) -> int:
    extras.require("generate", "evaluating")
    from reasoner.generation import evaluation
    from reasoner.generation.generator import Generator

    generator = Generator(model, seed=seed)

    def best(premise: str) -> str:
        return "".join(one.text for one in generator.generate(premise, 1))

    figures = evaluation.evaluate(generator.model, best, entailments(file), premises, judge, seed)
    if as_json:
        show_json(figures)
    else:
        shown = {name: value for name, value in figures.items() if name != "outputs"}
        show("\n".join(f"{name.replace('_', ' ')}: {round(value, 3)}" for name, value in shown.items()))
    return DONE
