import asyncio
import os

import orjson
import pytest

from tests.support.fair_rounds import wait_for_file
from unomesa.rooms import CommandRefused
from unomesa.server.runtime.workers import MOST_WAITING, WorkerQueue


def test_the_event_loop_runs_on_and_equal_requests_share_one_job(tmp_path):
    async def scenario():
        queue, signal = WorkerQueue(), tmp_path / "go"
        asked = [asyncio.create_task(queue.answer(wait_for_file, bytes(signal))) for _ in "ab"]
        await asyncio.sleep(0)
        signal.touch()  # only this loop can let the job finish
        first, second = await asyncio.gather(*asked)
        assert first == second == await queue.answer(wait_for_file, bytes(signal))
        assert orjson.loads(first)["process"] != os.getpid()

    asyncio.run(scenario())


def test_the_queue_is_bounded_and_closing_does_not_wait_for_it(tmp_path):
    async def scenario():
        queue = WorkerQueue()
        signals = [bytes(tmp_path / str(number)) for number in range(MOST_WAITING + 1)]
        asked = [asyncio.create_task(queue.answer(wait_for_file, signal)) for signal in signals]
        with pytest.raises(CommandRefused, match="slow_down"):
            await asked.pop()
        await queue.close()
        await asyncio.wait(asked)
        assert all(task.cancelled() for task in asked)

    asyncio.run(scenario())
