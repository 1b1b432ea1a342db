"""`uno tune`."""

from __future__ import annotations

import json
import sys
from typing import Annotated

import typer

from unomesa import text
from unomesa.cli.common import CHECK_FAILED, BadInput, LangOption, explained, language, need_extra

# These reproduce the weights that `hard` ships with.
SEED = 1
STEPS = 60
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

    from rich.console import Console
    from rich.progress import Progress

    from unomesa.kernel.weights import shipped
    from unomesa.lab import tuning

    hidden = not sys.stderr.isatty()
    with Progress(console=Console(stderr=True), transient=True, disable=hidden) as bar:
        task = bar.add_task(text.say(lang, "tune.playing"), total=steps * len(tuning.TABLE_SIZES))
        weights = tuning.tune(seed, steps, rounds, lambda: bar.advance(task))
    if not check:
        print(json.dumps(weights, indent=2))
    elif weights == shipped():
        print(text.say(lang, "tune.same"))
    else:
        raise BadInput(text.say(lang, "tune.different"), CHECK_FAILED)
