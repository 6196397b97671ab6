"""Runs the suites of suites.py, several jobs at a time. scripts/test starts it."""
import argparse
import os
import re
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed

from suites import BUILDS, ON_REQUEST, QUICK, ROOT, SLOW

SUITES = QUICK | SLOW | ON_REQUEST
GROUPS = {"quick": QUICK, "slow": SLOW, "all": QUICK | SLOW}

# Tests of windows spend half of their time waiting.
WORKERS = int(os.environ.get("KNOBS_JOBS", 2 * os.cpu_count()))


def read_arguments():
    def listed(suites):
        return "".join(f"  {name:10} {suite.about}\n" for name, suite in suites.items())

    parser = argparse.ArgumentParser(
        "scripts/test", formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog=f"quick, which run by default and need only a debug build:\n{listed(QUICK)}\nslow:\n{listed(SLOW)}"
        f"\nonly when named, and not among all:\n{listed(ON_REQUEST)}")
    parser.add_argument("suites", nargs="*", metavar="SUITE", help="one of those below, or quick, slow or all")
    parser.add_argument("--filter", default="", metavar="PATTERN", help="run only the tests whose names match")
    parser.add_argument("--also", metavar="PATTERN", help="also run the quick tests whose names match")
    parser.add_argument("--verbose", action="store_true", help="also show what passing tests print")
    arguments = parser.parse_args()
    if unknown := set(arguments.suites) - set(SUITES) - set(GROUPS):
        parser.error(f"there is no suite {unknown.pop()}")
    return arguments


def shell(line, **options):
    return subprocess.run(["bash", "-euo", "pipefail", "-c", f"source scripts/support/lib.sh; {line}"], cwd=ROOT, **options)


def build_quietly(name):
    """Most slow suites wait for the release build, which can often use only one core. The other builds get what is left."""
    # A niceness would not do: under root, SwiftPM resets it for the compilers.
    line = BUILDS[name] if name == "release" else f"chrt --idle --pid 0 $$; {BUILDS[name]}"
    done = shell(line, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return done.stdout if done.returncode else None


def run(job, builds):
    """Returns the outcome of each of the job's tests, what it has printed, and its seconds."""
    if failure := next(filter(None, (build.result() for build in builds)), None):
        return {test: "failed" for test in job.tests or ["the build"]}, failure, 0
    start = time.monotonic()
    done = subprocess.run(
        job.command, env=os.environ | job.variables, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT, text=True, errors="replace")
    told = {f"{case}/{name}": word for case, name, word in re.findall(r"Test Case '(\w+)\.(\w+)' (\w+) \(", done.stdout)}
    # Python's unittest names only those that fail.
    named = re.findall(r"^(?:FAIL|ERROR): \w+ \(([\w.]+)\)", done.stdout, re.MULTILINE) if job.tests else []
    told |= {name.partition(".")[2]: "failed" for name in named}
    fallback = "failed" if done.returncode and not named else "passed"
    outcomes = {test: told.get(test.partition(".")[2], fallback) for test in job.tests or [str(job.command[-1])]}
    if done.returncode and "failed" not in outcomes.values():
        outcomes["the end of the job"] = "failed"
    return outcomes, done.stdout, time.monotonic() - start


def main():
    arguments = read_arguments()
    patterns = dict.fromkeys(QUICK, arguments.also) if arguments.also else {}
    patterns |= {name: arguments.filter for word in arguments.suites or ["quick"] for name in GROUPS.get(word, [word])}
    suites = {name: suite for name, suite in SUITES.items() if name in patterns}
    needs = {need for suite in suites.values() for need in suite.needs}
    packages = sorted({package for suite in suites.values() for package in suite.packages})
    if shell("require_packages " + " ".join(packages)).returncode:
        return 1
    # The tests in Swift are listed from this build. The others go on while tests that do not need them run.
    if "debug" in needs and shell(BUILDS["debug"]).returncode:
        return 1
    counts, failed = Counter(), []
    with ThreadPoolExecutor(len(BUILDS)) as builders, ThreadPoolExecutor(WORKERS) as workers:
        builds = {need: builders.submit(build_quietly, need) for need in needs - {"debug"}}
        if builds:
            print("Meanwhile preparing:", ", ".join(sorted(builds)), flush=True)
        running = {
            workers.submit(run, job, [builds[need] for need in suite.needs if need in builds]): name
            for name, suite in suites.items() for job in suite.jobs(re.compile(patterns[name]).search)
        }
        try:
            for future in as_completed(running):
                outcomes, output, seconds = future.result()
                counts.update(outcomes.values())
                failed += [test for test, outcome in outcomes.items() if outcome == "failed"]
                if arguments.verbose or "failed" in outcomes.values():
                    print(output)
                print(f"{running[future]}, {seconds:.1f} s")
                print("".join(f"  {outcome} {test}\n" for test, outcome in outcomes.items()), end="", flush=True)
        except KeyboardInterrupt:
            workers.shutdown(cancel_futures=True)
            return 130
    print("".join(f"FAILED {test}\n" for test in failed), end="")
    print(f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped")
    return int(bool(failed) or not counts)


sys.exit(main())
