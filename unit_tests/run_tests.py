"""Runs the checks of every test_*.py, on all cores, and counts them."""

import argparse
import importlib
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import harness

TIERS = ["quick", "ci", "full"]


def outcome_of(check, strict):
    start = time.monotonic()
    try:
        check.run()
        outcome, detail = "passed", ""
    except harness.Skip as skip:
        excused = not strict or isinstance(skip, harness.Absent)
        outcome, detail = "skipped" if excused else "failed", f": {skip}"
    except Exception:
        outcome, detail = "failed", "\n" + traceback.format_exc()
    print(f"{outcome:7} {time.monotonic() - start:5.1f}s  {check.name}{detail}\n", end="", flush=True)
    return outcome


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tier", choices=TIERS, default="quick", help="run this tier and those before it")
    parser.add_argument("--after", choices=TIERS, help="leave out this tier and those before it")
    parser.add_argument("--strict", action="store_true", help="a check skipped for want of a tool fails")
    parser.add_argument("prefixes", nargs="*", default=[""], help="only checks whose names start like this")
    options = parser.parse_args()
    if not __debug__:
        parser.error("the checks are assertions, which -O and PYTHONOPTIMIZE turn off")

    for path in sorted(Path(__file__).parent.glob("test_*.py")):
        importlib.import_module(path.stem)
    tiers = range(TIERS.index(options.after) + 1 if options.after else 0, TIERS.index(options.tier) + 1)
    checks = [c for c in harness.CHECKS if c.tier in tiers and c.name.startswith(tuple(options.prefixes))]
    if not checks:
        parser.error("no check matches")

    with ThreadPoolExecutor(harness.JOBS) as pool:
        outcomes = list(pool.map(lambda check: outcome_of(check, options.strict), checks))
    for check, outcome in zip(checks, outcomes):
        if outcome != "passed":
            print(f"{outcome}: {check.name}")
    print(", ".join(f"{outcomes.count(outcome)} {outcome}" for outcome in ("passed", "failed", "skipped")))
    return 1 if "failed" in outcomes else 0


if __name__ == "__main__":
    sys.exit(main())
