import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import onesuit
from onesuit import FileError, Rules
from onesuit.agents.learners import LearnedAgent
from onesuit.agents.loading import load_agent, load_learned
from onesuit.learning.algorithms import usual_hyperparameters
from tests.support.helpers import DATA, needs_jax, trained

NETWORK = DATA / "formats" / "network-1.npz"


@needs_jax
def test_the_target_on_paper():
    from onesuit.learning.dqn.train import targets

    online = np.array([[0.2, 0.5, 9.0]] * 2)  # It picks hit: double is masked.
    older = np.array([[0.9, -0.1, 9.0]] * 2)
    goals = targets(np.array([0.0, -1.0]), np.array([False, True]), 0.5, online, older)
    assert goals.tolist() == pytest.approx([-0.05, -1.0])


@needs_jax
def test_it_learns_to_beat_basic_and_plays_the_same_after_saving():
    network = LearnedAgent(
        "network", trained(300_000, **vars(usual_hyperparameters("dqn")) | {"seat": 1}).learner
    )
    network.save("n.npz")
    basic, learner, loaded = onesuit.evaluate(["basic", network, "n.npz"], games=3000)
    assert learner.ev_per_round - basic.ev_per_round > 0.05
    assert replace(loaded, agent="network", hands_per_second=0) == replace(
        learner, hands_per_second=0
    )


@pytest.mark.parametrize("rules", [Rules(), Rules(suits=4, hole="late")], ids=str)
@pytest.mark.filterwarnings("ignore::onesuit.OnesuitWarning")
def test_a_compiled_network_plays_as_it_advises(rules):
    network = load_agent(NETWORK)
    compiled, asked = onesuit.evaluate([network, network.act], rules, seat=4, games=30)
    assert (compiled.ev_per_round, compiled.doubles) == (asked.ev_per_round, asked.doubles)


@pytest.mark.parametrize(
    ("words", "code", "said"),
    [
        (["advise", "--hand", "T 6", "--up", "9", "--agent", str(NETWORK)], 0, "Seat 1"),
        (["train", "--algorithm", "dqn"], 2, 'pip install ".[dqn]"'),
    ],
)
def test_without_jax_a_network_plays_and_training_names_the_extra(words, code, said):
    script = "import sys; sys.modules['jax'] = None; from onesuit.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", script, *words], capture_output=True, text=True)
    assert done.returncode == code
    assert said in done.stdout + done.stderr


@pytest.mark.parametrize("kept", [4, 100, 5000, -30])
def test_a_damaged_network_gets_our_own_error(kept):
    Path("n.npz").write_bytes(NETWORK.read_bytes()[:kept])
    with pytest.raises(FileError, match="damaged"):
        load_learned(Path("n.npz"))
