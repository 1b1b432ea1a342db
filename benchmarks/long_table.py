"""Opens, saves and deletes a table of many years, while another table's league is being read.

Each of the server's processes is held to 2 GB of address space. It runs on Linux.
"""

from __future__ import annotations

import argparse
import resource
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psutil

from tests.support.guests import Guest, table_of_two
from tests.support.long_tables import write_nightly
from tests.support.server import Server

CAP = 2 * 1024**3


def measure(server: Server, http: httpx.Client, file: Path) -> None:
    """Prints a line for each job."""
    (other, _), process = table_of_two(http), psutil.Process(server.process.pid)
    owner = {"Authorization": f"Bearer {server.owners_link.partition('=')[2]}"}

    def timed(name: str, job: Callable[[], httpx.Response]) -> httpx.Response:
        started, longest, memory = time.perf_counter(), 0.0, 0
        with ThreadPoolExecutor(1) as thread:
            work = thread.submit(job)
            while not work.done():
                asked = time.perf_counter()
                other.get("/league").raise_for_status()
                longest = max(longest, time.perf_counter() - asked)
                with suppress(psutil.NoSuchProcess):
                    family = [process, *process.children()]
                    memory = max(memory, sum(one.memory_info().rss for one in family))
                time.sleep(0.25)
        print(
            f"{name}: {time.perf_counter() - started:.1f} s, at most {memory / 1e6:.0f} MB;"
            f" another league waited at most {longest:.2f} s",
            flush=True,
        )
        return work.result().raise_for_status()

    upload = file.read_bytes()
    opened = timed("open", lambda: http.post("/api/owner/import", content=upload, headers=owner))
    table = f"tables/{opened.json()['code']}"
    seat_code = http.post(f"/api/owner/{table}/recover", json={}, headers=owner).json()["seat_code"]
    host = Guest(http, http.post(f"/api/{table}/claim", json={"seat_code": seat_code}).json())
    timed("league", lambda: host.get("/league"))
    timed("save", lambda: host.get("/export"))
    timed("delete", lambda: host.post("/delete"))


def main() -> None:
    """Makes the file, and starts a server for it."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--years", type=float, default=20, help="of a match to 500 each night")
    matches = round(parser.parse_args().years * 365.25)
    with TemporaryDirectory() as folder:
        entries = write_nightly(file := Path(folder, "table"), matches)
        print(f"{matches} matches, {entries} entries, {file.stat().st_size / 1e6:.0f} MB packed")
        with (
            Server(Path(folder)) as server,
            httpx.Client(base_url=server.url, trust_env=False, timeout=None) as http,
        ):
            resource.prlimit(server.process.pid, resource.RLIMIT_AS, (CAP, CAP))
            measure(server, http, file)


if __name__ == "__main__":
    main()
