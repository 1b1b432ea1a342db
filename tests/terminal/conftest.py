import pytest


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """A data folder of the test's own, and English whatever the locale."""
    monkeypatch.setenv("UNOMESA_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "data"


@pytest.fixture
def no_fsync(monkeypatch):
    """Thousands of moves are saved here, and no test cuts the power."""
    monkeypatch.setattr("os.fsync", lambda _: None)
