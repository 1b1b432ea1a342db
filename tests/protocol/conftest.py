import pytest

from tests.support.server import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """A test may kill it, as long as it starts it again."""
    with Server(tmp_path_factory.mktemp("protocol"), pace=0) as running:
        yield running
