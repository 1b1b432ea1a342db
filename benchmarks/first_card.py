"""How long a first visit takes to show a first card, over a slow link.

python -m benchmarks.first_card [--beside OTHER_CHECKOUT] [--round-trip 150] [--visits 5]

A phone with an empty cache opens the first page and taps "Play against bots": at once, and after
reading it for two seconds, which are not counted. Every byte, the socket's too, goes through a
relay that delays it by half the round trip, and a new connection costs a round trip more.
"""

from __future__ import annotations

import argparse
import asyncio
import statistics
import tempfile
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.support.browser import HOST, launch
from tests.support.server import Server

READING_MS = (0, 2000)
VISIT = """reading => {
    const when = (selector, act) => {
        const found = document.querySelector(selector);
        if (found) act(found);
        else requestAnimationFrame(() => when(selector, act));
    };
    when(".home .primary", play => {
        const page = performance.now();
        setTimeout(() => play.click(), reading);
        when(".held button", () => {
            const requests = performance.getEntriesByType("resource").length + 1;
            window.timed = [page, performance.now() - reading, requests];
        });
    });
}"""


async def carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter, delay: float) -> None:
    """Passes bytes on, each `delay` seconds late."""
    loop = asyncio.get_running_loop()
    with suppress(ConnectionError):
        while chunk := await source.read(1 << 16):
            loop.call_later(delay, sink.write, chunk)
    loop.call_later(delay, sink.close)


def far_away(port: int, round_trip: float) -> str:
    """The address of a relay to this port, which runs until the program ends."""

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        await asyncio.sleep(round_trip)  # TCP's handshake
        answers, questions = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(
            carry(reader, questions, round_trip / 2), carry(answers, writer, round_trip / 2)
        )

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    listening = asyncio.start_server(relay, "127.0.0.1", 0)
    listener = asyncio.run_coroutine_threadsafe(listening, loop).result()
    return f"http://{HOST}:{listener.sockets[0].getsockname()[1]}"


def visit(browser: Browser, url: str, reading: int) -> list[float]:
    """Milliseconds to the first page and to the first card, and the requests made by then."""
    with browser.new_context(viewport={"width": 360, "height": 640}, locale="en") as context:
        context.add_init_script(f"({VISIT})({reading})")
        page = context.new_page()
        page.goto(url, wait_until="commit")
        return list(page.wait_for_function("() => window.timed", polling=250).json_value())


def main() -> None:
    """Prints the median of the visits, which take turns between the checkouts."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, action="append", default=[])
    parser.add_argument("--round-trip", type=float, default=150)
    parser.add_argument("--visits", type=int, default=5)
    options = parser.parse_args()
    with ExitStack() as stack:
        urls = {}
        for checkout in (Path(__file__).parents[1], *options.beside):
            server = Server(Path(stack.enter_context(tempfile.TemporaryDirectory())))
            server.environment["PYTHONPATH"] = str(checkout.resolve() / "src")
            urls[checkout] = far_away(stack.enter_context(server).port, options.round_trip / 1000)
        browser = launch(stack.enter_context(sync_playwright()))
        for url in urls.values():
            visit(browser, url, 0)  # a server compresses each file once
        for reading in READING_MS:
            turns = [
                [visit(browser, url, reading) for url in urls.values()]
                for _ in range(options.visits)
            ]
            for checkout, visits in zip(urls, zip(*turns, strict=True), strict=True):
                page, card, requests = map(statistics.median, zip(*visits, strict=True))
                print(
                    f"{checkout}, tapped after {reading} ms: first page {page:.0f} ms,"
                    f" first card {card:.0f} ms, {requests:.0f} requests"
                )


if __name__ == "__main__":
    main()
