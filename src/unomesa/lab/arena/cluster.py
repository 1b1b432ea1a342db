"""A Dask cluster's workers, warmed up and ready for a contest's batches."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle  # type: ignore[import-untyped]
import distributed

from unomesa import __version__
from unomesa.engine.errors import quoted
from unomesa.lab.arena.contest import Batch, Contest, Parcel
from unomesa.lab.arena.entrants import error_summary
from unomesa.lab.arena.printing import Hear
from unomesa.lab.arena.workers import Workers
from unomesa.text import UserError

CONNECT_SECONDS = 5
FIRST_WORKER_SECONDS = 60

_CLUSTER_LOST = (OSError, distributed.client.ClosedClientError)


@contextmanager
def workers_at(address: str, contest: Contest, hear: Hear) -> Iterator[Workers]:
    """Dask plays a lost worker's batches again elsewhere, and they come out the same."""
    pickled = _packed(contest)

    def start(games: range) -> Callable[[], Batch]:
        return partial(
            _outcome, hear, client.submit(_play, pickled, __version__, games, pure=False)
        )

    with _connect(address) as client:
        try:
            client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
        except TimeoutError:
            raise UserError("arena_no_workers", seconds=FIRST_WORKER_SECONDS) from None
        try:
            # A worker may die even now; any other trouble shows again in its first batch.
            client.run(_play, pickled, __version__, range(0), on_error="ignore")
            yield Workers(start, max(sum(client.nthreads().values()), 1))
        except _CLUSTER_LOST as error:
            raise UserError("arena_cluster_failed", error=error_summary(error)) from error


def _connect(address: str) -> Any:
    try:
        if not address.strip():
            raise ValueError("Dask would read this as any address")
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise UserError("arena_no_cluster", address=quoted(address)) from error


def _packed(contest: Contest) -> bytes:
    """The contest, with the code of any bot that is only a file on this machine."""
    modules = {module for seat in contest.entrants for module in seat.sources()}
    loose = [module for module in modules if module and not _is_installed(module)]
    with ExitStack() as undo:
        for module in loose:
            cloudpickle.register_pickle_by_value(module)
            undo.callback(cloudpickle.unregister_pickle_by_value, module)
        try:
            return bytes(cloudpickle.dumps(contest))
        except (pickle.PicklingError, TypeError) as error:
            raise UserError("arena_cluster_failed", error=error_summary(error)) from error


def _is_installed(module: ModuleType) -> bool:
    folders = Path(getattr(module, "__file__", None) or "").parts
    in_packages = "site-packages" in folders or "dist-packages" in folders  # the latter on Debian
    return in_packages or module.__name__.partition(".")[0] == "unomesa"


def _play(pickled: bytes, version: str, games: range) -> Parcel:
    if version != __version__:
        raise RuntimeError(f"a worker has unomesa {__version__}, not {version}")
    return _unpacked(pickled).play_away(games)


@lru_cache(maxsize=1)
def _unpacked(pickled: bytes) -> Contest:
    contest: Contest = pickle.loads(pickled)
    contest.warm_up()
    return contest


def _outcome(hear: Hear, future: Any) -> Batch:
    try:
        parcel: Parcel = future.result()
    except Exception as error:  # whatever a worker raised, or its loss
        raise UserError("arena_cluster_failed", error=error_summary(error)) from error
    return parcel.open(hear)
