"""A short, seeded run of the fuzzer, in a process of its own because it caps its memory."""

import re
import subprocess
import sys
from pathlib import Path


def test_every_parser_reads_or_refuses_mangled_input():
    command = [sys.executable, "-m", "harness.fuzz", "--inputs", "700"]
    run = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[1])
    assert run.returncode == 0, run.stderr
    both_ways = re.findall(r"^(\w+): [1-9]\d* read, [1-9]\d* refused", run.stdout, re.MULTILINE)
    assert both_ways == ["notation", "typed", "links", "rules", "records", "messages"]
