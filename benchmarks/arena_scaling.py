"""Two cores against one, and memory against rounds: python -m benchmarks.arena_scaling

Every figure comes from a run of `uno arena --json`. It needs the `ai` extra, Linux or macOS, two
idle cores and about two minutes.
"""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import sys
from typing import Any

TURNS = 5
CONTESTS = {
    "kernel": "--seats random,random --rounds 1500000",
    "reference": "--seats normal,normal --rules party --rounds 800",
}
MEMORY_ROUNDS = (1_000_000, 10_000_000)


def arena(options: str) -> dict[str, Any]:
    """What the command prints, and its peak resident memory under `megabytes`."""
    command = [sys.executable, "-m", "unomesa", "arena", "--json", "--seed", "1", *options.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"this failed: {' '.join(command)}")
    unit = 1 if sys.platform == "darwin" else 1024
    return {**json.loads(output), "megabytes": round(usage.ru_maxrss * unit / 2**20, 1)}


def two_against_one(options: str) -> dict[str, Any]:
    """One job and two take turns; the ratio is the median of the turns' ratios."""
    turns = [[arena(f"{options} --jobs {jobs}") for jobs in (1, 2)] for _ in range(TURNS)]
    if any(run["results"] != turns[0][0]["results"] for turn in turns for run in turn):
        sys.exit("the same seed gave different results")
    ones, twos = (
        [run["decisions"] / run["seconds"] for run in runs] for runs in zip(*turns, strict=True)
    )
    ratios = sorted(round(two / one, 2) for one, two in zip(ones, twos, strict=True))
    return {
        "engine": turns[0][0]["engine"],
        "one_core": round(statistics.median(ones)),
        "two_cores": round(statistics.median(twos)),
        "ratio": statistics.median(ratios),
        "ratios": ratios,
    }


def main() -> None:
    """Print the figures as one JSON object: decisions per second, and megabytes."""
    arena("--rounds 1")  # compiling takes memory of its own, once
    figures = {name: two_against_one(options) for name, options in CONTESTS.items()}
    figures["peak_megabytes"] = {
        str(rounds): arena(f"--seats random,random --rounds {rounds} --jobs 2")["megabytes"]
        for rounds in MEMORY_ROUNDS
    }
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
