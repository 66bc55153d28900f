"""Prints the tables of docs/performance.md.

usage: python tests/benchmarks/run.py [--seed N] [TABLE ...]
"""

import argparse
import gc
import os

os.environ.setdefault("OMP_NUM_THREADS", "1")


def main():
    import against_peers
    import features
    import half_spaces

    from reasoner import Theory

    tables = {
        table.__name__: table
        for table in (
            *(against_peers.hopsy, against_peers.rejection, against_peers.z3),
            *(features.sizes, features.command, features.batches, half_spaces.gaussian),
        )
    }
    parser = argparse.ArgumentParser()
    parser.add_argument("--seed", type=int, default=0, help="another seed generates other problems")
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"any of: {', '.join(tables)}")
    options = parser.parse_args()
    Theory.from_file("musicians").ask("John reads music.")  # load the sampler
    gc.freeze()  # or a collection over the peers' libraries lands in someone's time
    for name in options.tables or tables:
        print(f"\n### {name}\n")
        for number, row in enumerate(tables[name](options.seed)):
            cells = [
                (f"{cell:.3g}" if cell < 1000 else f"{cell:.0f}") if isinstance(cell, float) else str(cell)
                for cell in row
            ]
            print("| " + " | ".join(cells) + " |" + ("\n" + "|---" * len(row) + "|") * (number == 0), flush=True)


if __name__ == "__main__":
    main()
