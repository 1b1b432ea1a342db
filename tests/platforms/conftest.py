import pytest

from tests.platforms.downloads import Mirror


@pytest.fixture
def mirror(tmp_path):
    with Mirror(tmp_path / "mirror") as serving:
        yield serving
