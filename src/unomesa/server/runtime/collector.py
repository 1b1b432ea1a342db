"""When Python's garbage collector runs. It stops every table meanwhile.

Play makes no cycles, so little depends on it. The rare full pass is what frees closed sockets.
"""

from __future__ import annotations

import gc
import sys

YOUNG_TICKS = 5
FULL_TICKS = 6000
GROWTH = 1.5
_NEVER = 2**30
# The first releases of Python 3.14 collect by increments, and have no third threshold. There,
# generation 1 and the passes that Python starts by itself may each walk the whole heap.
_INCREMENTAL = gc.get_threshold()[2] == 0
YOUNG = 0 if _INCREMENTAL else 1


def hold_back() -> None:
    """From now on Python starts at most young passes by itself, and skips all that is loaded."""
    gc.freeze()
    gc.set_threshold(0 if _INCREMENTAL else 10_000, 10, _NEVER)


class Collector:
    """Left to itself, Python lets the young objects pile up until a pass takes 50 ms or more."""

    def __init__(self) -> None:
        self._blocks = sys.getallocatedblocks()  # after the last full pass

    def tick(self, count: int) -> None:
        """Call it ten times a second."""
        # A full pass takes half a second at 1,000 tables, so it waits until memory has grown.
        if count % FULL_TICKS == 0 and sys.getallocatedblocks() > GROWTH * self._blocks:
            gc.collect(2)
            self._blocks = sys.getallocatedblocks()
        elif count % YOUNG_TICKS == 0:
            gc.collect(YOUNG)
