"""`uno tune`."""

from __future__ import annotations

import os
import sys
from typing import Annotated

import typer

from unomesa import text
from unomesa.cli.common import CHECK_FAILED, BadInput, LangOption, explained, language, need_extra

# These made the weights that `hard` ships with.
SEED = 1
STEPS = 90
ROUNDS = 60_000


def tune(
    seed: Annotated[int, typer.Option(metavar="N")] = SEED,
    steps: Annotated[int, typer.Option(metavar="N", min=1, max=10_000)] = STEPS,
    rounds: Annotated[int, typer.Option(metavar="N", min=1000, max=1_000_000)] = ROUNDS,
    check: Annotated[bool, typer.Option("--check")] = False,
    lang: LangOption = None,
) -> None:
    """Tune the hard bot by self-play, and print its weights as JSON."""
    lang = language(lang)
    with explained(lang):
        need_extra("ai", "numba")

    # Before NumPy loads: threads only slow sums as small as these.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from rich.console import Console
    from rich.progress import Progress

    from unomesa.lab.training import tuning

    hidden, (base, house) = not sys.stderr.isatty(), tuning.batches_for(steps * rounds)
    with Progress(console=Console(stderr=True), transient=True, disable=hidden) as bar:
        task = bar.add_task(text.say(lang, "tune.playing"), total=2 * base + house)
        weights = tuning.tune(seed, steps * rounds, lambda: bar.advance(task))
    if not check:
        print(tuning.written(weights))
    elif tuning.falls_short(weights, steps * rounds):
        raise BadInput(text.say(lang, "tune.different"), CHECK_FAILED)
    else:
        print(text.say(lang, "tune.same"))
