from itertools import product

import pytest

WHO = {"boy": "child", "girl": "child", "man": "person", "woman": "person", "puppy": "dog"}
DOING = ["running in a park", "sleeping on a sofa", "eating a red apple", "standing near the old door"]


@pytest.fixture(scope="session")
def texts():
    """Invented pairs in the manner of captions."""
    return [
        (f"A {look} {who} is {doing}.", conclusion)
        for (who, kind), doing, look in product(WHO.items(), DOING, ("happy", "tall"))
        for conclusion in (f"A {kind} is {doing.split()[0]}.", f"The {who} is {doing}.")
    ]


@pytest.fixture(scope="session")
def pairs(texts):
    from reasoner.generation.corpus import parsed_pairs

    return parsed_pairs(texts, 15)


@pytest.fixture(scope="session")
def vectors(pairs, tmp_path_factory):
    """The folder of a spaCy pipeline with small random vectors."""
    import numpy as np
    import spacy

    pipeline, random = spacy.blank("en"), np.random.default_rng(0)
    for word in sorted({word for pair in pairs for tree in pair for word in tree.words}):
        pipeline.vocab.set_vector(word, random.normal(size=24).astype("float32"))
    pipeline.to_disk(folder := tmp_path_factory.mktemp("vectors"))
    return str(folder)
