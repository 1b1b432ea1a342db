"""When Python's garbage collector runs. It stops every table meanwhile.

Neither play nor a closed socket leaves cycles, so the full pass, which takes half a second at 1,000
tables, is only a safety net.
"""

from __future__ import annotations

import gc
import sys

YOUNG_TICKS = 5
FULL_TICKS = 6000
GROWTH = 1.5
BLOCKS_EACH = 1500  # of memory, for a table or a connection: about three times what one takes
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
        self._blocks = sys.getallocatedblocks()  # in use, besides tables and connections

    def tick(self, count: int, in_use: int) -> None:
        """Call it ten times a second, with the number of tables and connections."""
        expected = GROWTH * self._blocks + BLOCKS_EACH * in_use
        if count % FULL_TICKS == 0 and sys.getallocatedblocks() > expected:
            gc.collect(2)
            self._blocks = max(self._blocks, sys.getallocatedblocks() - BLOCKS_EACH * in_use)
        elif count % YOUNG_TICKS == 0:
            gc.collect(YOUNG)
