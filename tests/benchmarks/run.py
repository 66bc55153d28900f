"""Prints the tables of docs/performance.md.

usage: python tests/benchmarks/run.py [--seed N] [--pairs SNLI_FILE] [TABLE ...]
"""

import argparse
import compileall
import gc
import os
from functools import partial
from pathlib import Path

os.environ.setdefault("OMP_NUM_THREADS", "1")


def main():
    import against_peers
    import features
    import generators
    import half_spaces
    import networks
    import tables as over_tables

    import reasoner

    tables = {
        table.__name__: table
        for table in (
            *(against_peers.hopsy, against_peers.rejection, against_peers.z3, networks.problog),
            *(
                features.sizes,
                features.inspection,
                features.policies,
                features.command,
                features.memory,
                features.batches,
            ),
            *(
                over_tables.provers,
                over_tables.staff_tables,
                over_tables.staff_questions,
                over_tables.counts_and_chains,
            ),
            half_spaces.gaussian,
        )
    }
    parser = argparse.ArgumentParser()
    parser.add_argument("--seed", type=int, default=0, help="another seed generates other problems")
    parser.add_argument("--pairs", help="entailment pairs, which add the tables generating and training")
    parser.add_argument("--vectors", default="en_core_web_md", help="the spaCy pipeline to train with")
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"any of: {', '.join(tables)}")
    options = parser.parse_args()
    for table in (generators.generating, generators.training) if options.pairs else ():
        tables[table.__name__] = partial(table, path=options.pairs, vectors=options.vectors)
    compileall.compile_dir(Path(reasoner.__file__).parent, quiet=1)  # as pip does, but not for an editable install
    reasoner.Theory.from_file("musicians").ask("John reads music.")  # load the sampler
    for name in options.tables or tables:
        gc.freeze()  # or a collection over the libraries loaded so far lands in someone's time
        print(f"\n### {name}\n")
        for number, row in enumerate(tables[name](options.seed)):
            cells = [
                (f"{cell:.3g}" if cell < 1000 else f"{cell:.0f}") if isinstance(cell, float) else str(cell)
                for cell in row
            ]
            print("| " + " | ".join(cells) + " |" + ("\n" + "|---" * len(row) + "|") * (number == 0), flush=True)


if __name__ == "__main__":
    main()
