"""Training throughput and the time of one generation. They need the extra `generate`, en_core_web_md and pairs."""

import os
from itertools import islice
from statistics import median, quantiles
from time import perf_counter

from features import timed

from reasoner.cli.generating import entailments


def training(seed, path, vectors):
    import torch

    from reasoner.generation import corpus
    from reasoner.generation.training import Trainer, new_model

    pairs = corpus.well_spelled(corpus.parsed_pairs(entailments(path), corpus.PAPERS_LIMIT))

    def pairs_per_second(kind, size=None):
        model = new_model(kind, pairs, vectors, seed)
        size = size or model.batch_size
        steps = Trainer(model, pairs, 1, size, seed).run()
        list(islice(steps, 3))
        started, done = perf_counter(), 0
        while perf_counter() - started < 10 and next(steps, None):
            done += size
        return done / (perf_counter() - started)

    yield "model", "cores", "batched, pairs/s", "one at a time, pairs/s", "ratio"
    for kind in ("paper", "attentive"):
        for cores in (1, os.cpu_count()):
            torch.set_num_threads(cores)
            batched, single = pairs_per_second(kind), pairs_per_second(kind, 1)
            yield kind, cores, batched, single, batched / single


def generating(seed, path, **_):
    from reasoner import Generator
    from reasoner.generation import corpus

    generator = Generator()
    premises = list(dict(corpus.short_pairs(entailments(path), corpus.PAPERS_LIMIT)))[seed : seed + 201]
    generator.generate(premises.pop())
    yield "sentences, with verdicts", "median, ms", "90% within, ms"
    for count in (1, 5):
        times = [1000 * timed(generator.generate, premise, count)[0] for premise in premises]
        yield count, median(times), quantiles(times, n=10)[-1]
