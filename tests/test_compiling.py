import os
import pickle
import subprocess
import sys

import numba
import pytest

from onesuit.compiling import cache_folder, kernel


def new_kernel():
    def twice(number):
        return 2 * number

    twice.__module__ = "onesuit.blackjack.example"
    return kernel(twice)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    assert cache_folder().is_relative_to(tmp_path)
    return cache_folder()


def flip_a_bit(content):
    at = content.index(b"\x7fELF" if b"\x7fELF" in content else b"twice") + 200
    return content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]


@pytest.mark.parametrize("damage", [lambda _: b"", lambda whole: whole[:-500], flip_a_bit])
def test_a_damaged_cache_file_is_compiled_again(damage, cache):
    assert new_kernel()(2) == 4
    (file,) = cache.iterdir()
    file.write_bytes(damage(file.read_bytes()))

    healing, healed = new_kernel(), new_kernel()
    assert (healing(3), healed(4)) == (6, 8)
    assert (len(healing.stats.cache_hits), len(healed.stats.cache_hits)) == (0, 1)


def test_a_failed_write_while_healing_never_leads_to_code_for_other_types(cache, monkeypatch):
    def replace_unless_code(draft, path):
        if str(path).endswith(".nbc"):
            raise FileNotFoundError
        replace(draft, path)

    first, replace = new_kernel(), os.replace
    first(2)
    for_whole_numbers = set(cache.glob("*.nbc"))
    first(0.25)
    (for_fractions,) = set(cache.glob("*.nbc")) - for_whole_numbers
    for_fractions.write_bytes(b"cut short")
    with monkeypatch.context() as full_disk:
        full_disk.setattr(os, "replace", replace_unless_code)
        assert new_kernel()(0.25) == 0.5
    assert new_kernel()(0.25) == 0.5


def test_code_in_the_wrong_file_is_never_run(cache):
    first = new_kernel()
    assert (first(2), first(0.25)) == (4, 0.5)
    one, other = cache.glob("*.nbc")
    first_code, second_code = one.read_bytes(), other.read_bytes()
    one.write_bytes(second_code)
    other.write_bytes(first_code)
    assert new_kernel()(0.25) == 0.5


def test_nothing_is_kept_once_a_source_was_edited_during_the_run(cache, monkeypatch):
    monkeypatch.setattr("onesuit.compiling.kernels.STARTED", 0)
    assert new_kernel()(2) == 4
    assert not list(cache.iterdir())


# The solver for points and for the grade, the simulator, both learners and an environment.
_EVERYTHING = """
import onesuit, onesuit.envs

table = onesuit.Table(onesuit.Rules(shortfall="finished", clear_busts=True), rounds=1)
table.enter("score5=11 T 2 3 4 5 9 6 7 8 ? T s s")
found = [onesuit.advise(table, agent="grade").to_dict()]
settings = {"seat": 5, "episodes": 100, "rounds": 3}
learners = [onesuit.train(algorithm=name, **settings) for name in ("q-learning", "linear")]
results = onesuit.evaluate(["exact", "grade", "random", *learners], seat=5, games=2, rounds=3)
found += [result.ev_per_round for result in results]
env = onesuit.envs.OneSuitEnv(features="composition", hashable=True)
found += [env.reset(seed=1)[0], env.step(1)[:3]]
"""


def test_everything_runs_the_same_without_compiling(monkeypatch):
    monkeypatch.setattr("onesuit.learning.training.run.Training.curve_rounds", 6)
    script = (
        "import pickle, sys, onesuit.learning.training.run as run; run.Training.curve_rounds = 6"
        f"{_EVERYTHING}sys.stdout.buffer.write(pickle.dumps(found))"
    )
    plain = subprocess.run(
        [sys.executable, "-W", "error", "-c", script],
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
        capture_output=True,
    )
    assert plain.returncode == 0, plain.stderr.decode()
    compiled = {}
    exec(_EVERYTHING, compiled)
    advice, *rest = pickle.loads(plain.stdout)
    assert advice["ev"] == pytest.approx(compiled["found"][0]["ev"])
    assert rest == compiled["found"][1:]
