"""start.py's decisions, on real virtual environments. pip and the compiler are stood in for."""

import importlib.util
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from helpers import ROOT

FIRST_RUN = ["venv", "ensurepip", "pip", "onesuit"]


@pytest.fixture
def start(tmp_path, monkeypatch):
    folder = tmp_path / "clone Á"
    (folder / "src" / "onesuit").mkdir(parents=True)
    (folder / "src" / "onesuit" / "__main__.py").write_text("import sys; print(*sys.argv[1:])")
    (folder / "pyproject.toml").touch()
    spec = importlib.util.spec_from_file_location("start", shutil.copy(ROOT / "start.py", folder))
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.steps, start.offline, start.real_step = [], False, start.run_step

    def run_step(_title, _python, _m, module, *_words, env=None):
        start.steps.append(module)
        if module == "venv":
            venv.create(start.ENVIRONMENT, symlinks=sys.platform != "win32")
        elif module == "pip" and start.offline:
            raise start.SetupError("offline")
        elif module in ("ensurepip", "pip"):
            add_library(start, "pip" if module == "ensurepip" else "numba")
            (libraries(start) / "_onesuit.pth").write_text("/an/absolute/path")

    start.run_step = run_step
    monkeypatch.setattr(start.signal, "signal", lambda *_: None)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return start


def libraries(start):
    return next(start.ENVIRONMENT.rglob("site-packages"))


def add_library(start, name):
    (libraries(start) / f"{name}.py").write_text("whole = True")
    (libraries(start) / f"{name}-1.dist-info").mkdir(exist_ok=True)
    (libraries(start) / f"{name}-1.dist-info" / "RECORD").write_text(f"{name}.py,,12\n")


def steps_of_a_run(start):
    start.steps.clear()
    assert start.main(["--seat", "2"]) == 0
    return start.steps


def test_it_sets_up_once_and_runs_the_checkout_without_a_pth_file(start, capfd):
    assert steps_of_a_run(start) == FIRST_RUN
    subprocess.run([start.PYTHON, "-m", "onesuit", "linked"], check=True)
    assert (libraries(start) / "_onesuit.pth").read_bytes().isascii()
    (libraries(start) / "_onesuit.pth").unlink()
    assert steps_of_a_run(start) == []
    assert capfd.readouterr().out.splitlines() == ["table --seat 2", "linked", "table --seat 2"]


@pytest.mark.parametrize(
    ("damage", "steps"),
    [
        (lambda start: start.PYTHON.unlink(), FIRST_RUN),
        (lambda start: (start.ENVIRONMENT / "pyvenv.cfg").unlink(), FIRST_RUN),
        (lambda start: (libraries(start) / "numba.py").unlink(), FIRST_RUN),
        (lambda start: (libraries(start) / "numba.py").write_text("who"), FIRST_RUN),
        (lambda start: shutil.rmtree(libraries(start) / "numba-1.dist-info"), ["pip", "onesuit"]),
        (lambda start: start.STAMP.write_text("{"), ["pip", "onesuit"]),
        (lambda start: (start.ROOT / "pyproject.toml").write_text("#"), ["pip", "onesuit"]),
        (lambda start: (start.SOURCE / "new.py").touch(), ["onesuit"]),
        (lambda start: add_library(start, "jax"), []),
    ],
    ids=range(9),
)
def test_only_what_is_broken_or_out_of_date_is_done_again(start, damage, steps):
    steps_of_a_run(start)
    damage(start)
    assert steps_of_a_run(start) == steps
    assert steps_of_a_run(start) == []
    assert not start.EARLIER.exists()


def test_an_environment_made_by_hand_keeps_its_extras(start):
    venv.create(start.ENVIRONMENT, symlinks=sys.platform != "win32")
    add_library(start, "jax")
    start.set_up(testing=True)
    assert start.installed(libraries(start)) == {"jax", "numba", "pip"}


def test_another_python_starts_afresh_but_a_failure_loses_nothing(start, monkeypatch):
    steps_of_a_run(start)
    add_library(start, "jax")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version", "3.99.0")
        start.offline = True
        assert start.main([]) == "offline"
    assert steps_of_a_run(start) == []
    assert "jax" in start.installed(libraries(start))


def test_an_intel_mac_is_told_which_python_to_use(start, monkeypatch):
    monkeypatch.setattr(start.platform, "machine", lambda: "x86_64")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setattr(sys, "version_info", (3, 14, 0))
        message = start.main([])
    assert "Intel Mac" in message
    assert not Path(start.ENVIRONMENT).exists()


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("OSError: [WinError 5] Zugriff verweigert", "cannot be written"),
        ("Error: [Errno 13] Permission denied: '.venv'", "cannot be written"),
        ("Retrying (Retry(total=0)) No matching distribution found for numba", "the network"),
        ("No matching distribution found for numba>=0.61", "no ready-made build for this Python"),
        ("something new", "lines above"),
    ],
)
def test_a_failed_step_shows_its_words_and_its_true_cause(start, output, cause):
    with pytest.raises(start.SetupError, match=cause) as failure:
        start.real_step("Trying", sys.executable, "-c", f"raise SystemExit({output!r})")
    assert output in str(failure.value)
