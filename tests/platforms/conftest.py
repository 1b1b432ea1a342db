import pytest
from playwright.sync_api import expect

from tests.platforms.downloads import Mirror
from tests.support.browser import PATIENCE_MS

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
def mirror(tmp_path):
    with Mirror(tmp_path / "mirror") as serving:
        yield serving


@pytest.fixture(autouse=True)
def asked_for(request):
    """These take minutes, so they run only when their folder is named."""
    if not any("platforms" in argument for argument in request.config.args):
        pytest.skip("other browsers, nginx, the launchers and Wine: scripts/test tests/platforms")
