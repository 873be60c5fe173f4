"""Print the tables of docs/benchmarks.md. All of them take about 100 minutes of an idle machine."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import against_peers, commands, large_classes, lms_files, resolving, review_pages, second_runs
from benchmarks.measuring import ASSIGNMENTS, ROOT
from examples.writer import Writer

PARTS = {
    "peers": against_peers.classes,
    "own-cost": against_peers.own_cost,
    "second-runs": second_runs.classes,
    "large": large_classes.classes,
    "growth": large_classes.growth,
    "cluster": large_classes.cluster,
    "commands": commands.waits,
    "lms": lambda *_: lms_files.main(),
    "resolve": lambda *_: resolving.main(),
    "review": lambda *_: review_pages.main(),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--assignments", nargs="+", choices=ASSIGNMENTS, default=ASSIGNMENTS)
    options = parser.parse_args()
    writers = [Writer(ROOT, name) for name in options.assignments]
    for part in options.parts:
        with TemporaryDirectory() as scratch:
            PARTS[part](writers, Path(scratch))
