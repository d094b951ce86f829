"""start.py's decisions, on real virtual environments. pip is stood in for."""

import importlib.util
import re
import shutil
import subprocess
import sys
import venv
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

import onesuit.libraries
from onesuit import OnesuitError
from onesuit.libraries import require_libraries
from tests.support.helpers import ROOT

FIRST_RUN = ["venv", "ensurepip", "pip", "pip"]


@pytest.fixture
def start(tmp_path, monkeypatch):
    folder = tmp_path / "clone Á"
    (folder / "src" / "onesuit").mkdir(parents=True)
    (folder / "src" / "onesuit" / "__main__.py").write_text("import sys; print(*sys.argv[1:])")
    shutil.copy(ROOT / "pyproject.toml", folder)
    spec = importlib.util.spec_from_file_location("start", shutil.copy(ROOT / "start.py", folder))
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.steps, start.offline, start.real_step = [], False, start.run_step

    def run_step(_title, _python, _m, module, *words):
        start.steps.append(module)
        if module == "venv":
            venv.create(start.ENVIRONMENT, symlinks=sys.platform != "win32")
        elif module == "pip" and start.offline:
            raise start.SetupError("offline")
        elif module == "ensurepip":
            add_library(start, "pip")
        elif "--editable" in words:
            add_library(start, "onesuit", module="onesuit_command")
            (libraries(start) / "_onesuit.pth").write_text("/an/absolute/path")
        else:
            for need in words[1:]:
                if not need.startswith("-"):
                    add_library(start, re.match(r"\w+", need)[0])

    start.run_step = run_step
    monkeypatch.setattr(start.signal, "signal", lambda *_: None)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return start


def libraries(start):
    return next(start.ENVIRONMENT.rglob("site-packages"))


def add_library(start, name, module=None):
    (libraries(start) / f"{module or name}.py").write_text("whole = True")
    (libraries(start) / f"{name}-1.dist-info").mkdir(exist_ok=True)
    (libraries(start) / f"{name}-1.dist-info" / "RECORD").write_text(f"{module or name}.py,,12\n")


def edit_the_recipe(start):
    with (start.ROOT / "pyproject.toml").open("a") as recipe:
        recipe.write("# A change.")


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
        (lambda start: (libraries(start) / "typer.py").unlink(), FIRST_RUN),
        (lambda start: (libraries(start) / "typer.py").write_text("who"), FIRST_RUN),
        (lambda start: shutil.rmtree(libraries(start) / "typer-1.dist-info"), ["pip"]),
        (lambda start: start.STAMP.write_text("{"), ["pip"]),
        (edit_the_recipe, ["pip"]),
        (lambda start: (start.SOURCE / "new.py").touch(), []),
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


@pytest.mark.skipif(sys.platform == "win32", reason="There a link is left as it is.")
def test_a_linked_python_is_run_where_it_really_is(start, tmp_path, monkeypatch):
    real = start.base_python()
    (tmp_path / "python3").symlink_to(real)
    monkeypatch.setattr(sys, "_base_executable", str(tmp_path / "python3"))
    assert start.base_python() == real
    assert not real.is_symlink()


def test_an_environment_made_by_hand_keeps_its_extras(start):
    venv.create(start.ENVIRONMENT, symlinks=sys.platform != "win32")
    add_library(start, "jax")
    start.set_up(start.TESTS)
    assert start.installed(libraries(start)) >= {"jax", "numba", "pip", "pytest"}


def test_another_python_starts_afresh_but_a_failure_loses_nothing(start, monkeypatch):
    steps_of_a_run(start)
    add_library(start, "jax")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version", "3.99.0")
        start.offline = True
        assert start.main([]) == "offline"
    assert steps_of_a_run(start) == []
    assert "jax" in start.installed(libraries(start))


def test_the_table_opens_without_the_rest_also_when_that_cannot_be_installed(start):
    steps_of_a_run(start)
    assert start.installed(libraries(start)) >= {"typer", "fastapi"}
    assert not start.installed(libraries(start)) & {"numba", "numpy", "matplotlib", "optuna"}
    start.offline = True
    assert start.main(["install"]) == "offline"
    assert steps_of_a_run(start) == []
    start.offline = False
    assert start.main(["install"]) == 0
    assert start.installed(libraries(start)) >= {"numba", "numpy", "matplotlib", "pillow"}
    assert steps_of_a_run(start) == []


def test_the_first_command_that_needs_the_rest_installs_it_or_says_why_not(start, monkeypatch):
    def run(command, **_):
        failure = start.main(command[-1:])
        return subprocess.CompletedProcess(command, bool(failure), stderr=f"pip's words\n{failure}")

    steps_of_a_run(start)
    monkeypatch.setattr(onesuit.libraries, "_STAMP", start.STAMP)
    monkeypatch.setattr(onesuit.libraries, "_START", start.ROOT / "start.py")
    monkeypatch.setattr(onesuit.libraries, "subprocess", SimpleNamespace(run=run, DEVNULL=0))
    start.offline = True
    with pytest.raises(OnesuitError, match=r"Training needs .* The table still works\. offline"):
        require_libraries("Training")
    start.offline = False
    start.steps.clear()
    require_libraries("Training")
    require_libraries("Training")
    assert start.steps == ["pip"]
    assert "numba" in start.installed(libraries(start))


@pytest.mark.parametrize(("python", "numbas"), [("3.13", ["<0.63,>=0.61"]), ("3.14", [])])
def test_an_intel_mac_asks_only_for_a_numba_that_it_can_have(start, python, numbas):
    mac = {"sys_platform": "darwin", "platform_machine": "x86_64", "python_version": python}
    needs = [Requirement(need) for need in start.requirements(start.EVERYTHING)]
    asked = [need for need in needs if need.name == "numba" and need.marker.evaluate(mac)]
    assert [str(need.specifier) for need in asked] == numbas


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("OSError: [WinError 5] Zugriff verweigert", "cannot be written"),
        ("Error: [Errno 13] Permission denied: '.venv'", "cannot be written"),
        ("Retrying (Retry(total=0)) No matching distribution found for numba", "the network"),
        ("No matching distribution found for numba>=0.61", "no ready-made build for this Python"),
        ("something new", "not one that start.py knows"),
    ],
)
def test_a_failed_step_shows_its_words_and_its_true_cause(start, output, cause):
    with pytest.raises(start.SetupError, match=cause) as failure:
        start.real_step("Trying", sys.executable, "-c", f"raise SystemExit({output!r})")
    assert output in str(failure.value)
