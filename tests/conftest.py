import os

import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=60, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own games or folder."""
    monkeypatch.setenv("ONESUIT_HOME", str(tmp_path / "home é"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home é"
