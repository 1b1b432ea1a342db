import os

import httpx
import pytest

from tests.support import postgres
from tests.support.nodes import Cluster
from tests.support.server import Server


@pytest.fixture(scope="session")
def postgres_server():
    """The URL of a PostgreSQL in which tests make their own databases."""
    if url := os.environ.get(postgres.URL_VARIABLE):
        yield url
        return
    if reason := postgres.why_no_postgres():
        pytest.skip(reason)
    with postgres.Postgres() as cluster:
        yield cluster.url


@pytest.fixture
def postgres_db(postgres_server):
    url = postgres.new_database(postgres_server)
    yield url
    postgres.drop_database(postgres_server, url)


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, tmp_path):
    """An empty database of each kind, as `--db` takes it."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres_db")
    return str(tmp_path / "tables.db")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real process for the tests that neither kill it nor wait for its timers."""
    with Server(tmp_path_factory.mktemp("server"), pace=0) as running:
        yield running


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server.url, trust_env=False, verify=False, timeout=60) as client:
        yield client


@pytest.fixture
async def cluster(db):
    cluster = Cluster(db)
    yield cluster
    for node in cluster.nodes:
        await node.close()
