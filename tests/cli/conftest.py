import pytest


@pytest.fixture(autouse=True)
def keys(tmp_path, monkeypatch):
    """Keeps `greed play` out of the home folder, also as a child that gets no GREED_ setting."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("GREED_KEYS_DIR", str(tmp_path / "keys"))
    return tmp_path / "keys"
