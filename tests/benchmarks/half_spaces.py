"""Section 3 of the box paper: boxes beside the half-space model, in which individuals are Gaussian vectors."""

from statistics import mean, stdev
from time import process_time

import numpy as np

from reasoner import Theory

DIMENSIONS = 2
SAMPLED = 200  # individuals from which a share is estimated, since half-spaces have no simple volume
ANGLE = 0.3  # "every" is relaxed to planes within this angle, as exactly parallel ones never occur


def predicates(random, count, draws):
    normals = random.normal(size=(count, draws, DIMENSIONS))
    return normals / np.linalg.norm(normals, axis=2, keepdims=True), random.normal(size=(count, draws))


def holds(normal, bias, individuals):
    return np.einsum("wd,wid->wi", normal, individuals) > bias[:, None]


def every(normals, biases, a, b):
    return ((normals[a] * normals[b]).sum(1) > np.cos(ANGLE)) & (biases[a] >= biases[b])


def violinist(random, seconds):
    """Every violinist is a musician. Most musicians read music. John is a violinist. Does John read music?"""
    hits = kept = 0
    started = process_time()
    while not kept or process_time() - started < seconds:
        normals, biases = predicates(random, 3, 2000)
        john = random.normal(size=(2000, 1, DIMENSIONS))
        alive = every(normals, biases, 0, 1) & holds(normals[0], biases[0], john)[:, 0]
        normals, biases, john = normals[:, alive], biases[:, alive], john[alive]
        people = random.normal(size=(len(john), SAMPLED, DIMENSIONS))
        musicians, readers = (holds(normals[at], biases[at], people) for at in (1, 2))
        most = 2 * (musicians & readers).sum(1) > musicians.sum(1)
        hits, kept = hits + holds(normals[2], biases[2], john)[most].sum(), kept + most.sum()
    return hits / kept


def gaussian(seed):
    random = np.random.default_rng(seed)
    normals, biases = predicates(random, 3, 2_000_000)
    prior = holds(normals[0], biases[0], random.normal(size=(2_000_000, 1, DIMENSIONS))).mean()
    chained = every(normals, biases, 0, 2)[every(normals, biases, 0, 1) & every(normals, biases, 1, 2)].mean()
    transitive = Theory("All A are B. All B are C.").ask("All A are C.").probability
    started = process_time()
    boxes = [Theory.from_file("musicians", seed=at).ask("John reads music.").probability for at in range(100)]
    seconds = (process_time() - started) / 100
    planes = [violinist(random, seconds) for _ in range(100)]
    yield "", "boxes", "half-spaces"
    yield "John is a musician, with no premises", Theory().ask("John is a musician.").probability, float(prior)
    yield "all A are C, given all A are B and all B are C", transitive, float(chained)
    yield "the violinist reads music: mean of 100 runs", mean(boxes), float(mean(planes))
    yield f"their standard deviation, at {1000 * seconds:.0f} ms a run", stdev(boxes), float(stdev(planes))
