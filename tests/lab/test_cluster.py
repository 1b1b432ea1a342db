import json
import logging
import os
import socket
import sys
from types import ModuleType

import psutil
import pytest
from distributed import Client, LocalCluster

from unomesa import Rules
from unomesa.cli import run
from unomesa.lab import arena
from unomesa.lab.arena import cluster, running
from unomesa.lab.arena.supervising import Supervisor

LOCAL_BOT = """
import random
class Mine:
    def __init__(self, seed):
        self.random = random.Random(seed)
    def choose(self, view):
        return self.random.choice(view.legal_moves)
class Broken:
    def choose(self, view):
        return 1 / 0
"""


@pytest.fixture(scope="module")
def dask_cluster(tmp_path_factory):
    with LocalCluster(
        host="127.0.0.1",
        n_workers=2,
        threads_per_worker=1,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        worker_dashboard_address="127.0.0.1:0",
        local_directory=str(tmp_path_factory.mktemp("dask")),
        memory_limit=None,
        silence_logs=logging.CRITICAL,
    ) as started:
        yield started


def test_a_cluster_gives_the_local_result_even_if_a_worker_is_killed(dask_cluster):
    address = dask_cluster.scheduler_address
    supervisor = Supervisor(print)
    contest = running.plan(
        running.line_up(["normal", "easy"], supervisor), Rules(jump_in=True), 160, None, 5
    )
    with Client(address, set_as_default=False) as client:
        victim = psutil.Process(min(client.run(os.getpid).values()))
    killed_at = []

    def kill_midway(done):
        if done >= 20 and not killed_at:
            victim.kill()
            killed_at.append(done)

    remote = running.play(
        contest, supervisor=supervisor, jobs=1, cluster=address, folder=None, progress=kill_midway
    )
    assert killed_at == [20]
    assert (
        remote.tally
        == running.play(contest, supervisor=supervisor, jobs=1, cluster=None, folder=None).tally
    )


def test_the_kernel_plays_on_a_cluster(dask_cluster, capsys):
    line = ["arena", "--seats", "hard,random", "--matches", "99", "--seed", "2", "--json"]
    run(line)
    local = json.loads(capsys.readouterr().out)
    assert run([*line, "--cluster", dask_cluster.scheduler_address]) == 0
    assert json.loads(capsys.readouterr().out) | {"seconds": 0} == local | {"seconds": 0}


def test_a_bot_that_only_this_machine_has_is_sent_along(dask_cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (path := tmp_path / "only_here.py").write_text(LOCAL_BOT)
    address, seats = dask_cluster.scheduler_address, [f"{path}:Mine", "random"]
    remote = arena.run(seats, rounds=8, seed=1, cluster=address, save=tmp_path / "games")
    assert remote.tally == arena.run(seats, rounds=8, seed=1).tally
    assert len(list((tmp_path / "games").iterdir())) == 8
    with pytest.raises(arena.BotFailed, match=r"Broken.*game 0 .*ZeroDivisionError") as info:
        arena.run([f"{path}:Broken", "random"], rounds=8, seed=1, cluster=address)
    assert '"round": 1' in info.value.record


@pytest.mark.parametrize(
    ("folder", "installed"), [("site-packages", True), ("dist-packages", True), ("bots", False)]
)
def test_an_installed_bot_is_left_for_the_workers_to_import(folder, installed):
    module = ModuleType("theirs")
    module.__file__ = f"/usr/lib/python3/{folder}/theirs.py"
    assert cluster._is_installed(module) == installed


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:{port}", "nonsense://127.0.0.1:{port}", ""])
def test_a_scheduler_that_is_not_there_is_one_line(capsys, monkeypatch, address):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = address.format(port=deaf.getsockname()[1])
        assert run(["arena", "--cluster", address, "--lang", "en"]) == 2
    assert capsys.readouterr().err == f"uno: no Dask scheduler answers at {address!r}\n"
