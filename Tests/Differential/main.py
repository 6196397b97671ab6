"""Edits generated files with Knobs, and compares each edit and each value in force with what the program reads.

KNOBS_CLI names the binary. Exits 1 if an edit is wrong, or if over a quarter of one program's edits are refused.
"""
import argparse
import itertools
import math
import multiprocessing
import os
import sys
import tempfile
import textwrap
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

WORKERS = 2
VERDICTS = ("right", "refused", "wrong")


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, metavar="READERS_ROOT", help="the folder of the unpacked programs")
    parser.add_argument("programs", nargs="*", metavar="PROGRAM", help="the programs to test; by default, all")
    parser.add_argument("--edits", type=int, default=600, metavar="N", help="the number of edits in all")
    parser.add_argument("--seed", default="1", metavar="S")
    parser.add_argument("--case", type=int, metavar="N", help="run only this case of each program")
    return parser.parse_intermixed_args()


ARGUMENTS = parse_arguments()
SCRATCH = tempfile.TemporaryDirectory(prefix="knobs-")

# The readers take their root from the first argument and their home from the environment, as they are imported.
sys.argv[1:] = [str(ARGUMENTS.root.resolve())]
sys.path.append(str(Path(__file__).resolve().parents[1] / "Readers"))
os.environ["HOME"] = SCRATCH.name

from case import EDITS_PER_CASE, run_case
from families import PROGRAMS


def choose_cases(ids):
    """Pairs of a program and a case's number. The programs take turns, each as often as its weight says."""
    if ARGUMENTS.case is not None:
        return [(id, ARGUMENTS.case) for id in ids]
    heaviest = max(PROGRAMS[id].weight for id in ids)
    turns = itertools.cycle([id for turn in range(heaviest) for id in ids if turn < PROGRAMS[id].weight])
    numbers = defaultdict(itertools.count)
    return [(id, next(numbers[id])) for id in itertools.islice(turns, math.ceil(ARGUMENTS.edits / EDITS_PER_CASE))]


def rerun_options(id, number):
    return f"--seed {ARGUMENTS.seed} --case {number} {id}"


def run(case):
    id, number = case
    try:
        return run_case(PROGRAMS[id], f"{ARGUMENTS.seed}/{id}/{number}", Path(SCRATCH.name))
    except Exception as error:
        error.add_note(f"in {rerun_options(id, number)}")
        raise


def print_counts(title, counts):
    print(f"{title:14}" + "".join(f"{counts[verdict]:6} {verdict}" for verdict in VERDICTS))


def main():
    ids = ARGUMENTS.programs or list(PROGRAMS)
    if unknown := set(ids) - set(PROGRAMS):
        sys.exit(f"There is no test for {', '.join(sorted(unknown))}. Choose from {', '.join(PROGRAMS)}.")

    cases, counts, refusals = choose_cases(ids), defaultdict(Counter), Counter()
    with ProcessPoolExecutor(WORKERS, multiprocessing.get_context("fork")) as pool:
        for (id, number), outcomes in zip(cases, pool.map(run, cases)):
            counts[id].update(outcome.verdict for outcome in outcomes)
            refusals.update(f"{id}: {outcome.details}" for outcome in outcomes if outcome.verdict == "refused")
            if wrong := [outcome.details for outcome in outcomes if outcome.verdict == "wrong"]:
                print(f"Wrong: {rerun_options(id, number)}\n{textwrap.indent(wrong[0], '  ')}\n", flush=True)

    if refusals:
        print("The commonest refusals:")
        print("".join(f"{count:6} {message}\n" for message, count in refusals.most_common(15)))
    for id, own in counts.items():
        print_counts(id, own)
    total = sum(counts.values(), Counter())
    print_counts("total", total)

    refused_too_often = [id for id, own in counts.items() if own["refused"] > own.total() / 4]
    if refused_too_often:
        print(f"Over a quarter of the edits were refused for {', '.join(refused_too_often)}.")
    return bool(total["wrong"] or refused_too_often)


sys.exit(main())
