import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import DATA, needs_jax, trained

from onesuit import FileError, Rules
from onesuit.agents.loading import load_agent, load_learned
from onesuit.learning.network import save_network
from onesuit.learning.recipe import usual_recipe
from onesuit.simulation.batches import Plan
from onesuit.simulation.contests import evaluate

NETWORK = DATA / "formats" / "network-1.npz"


@needs_jax
def test_the_target_on_paper():
    from onesuit.learning.dqn import targets

    online = np.array([[0.2, 0.5, 9.0]] * 2)  # It picks hit: double is masked.
    older = np.array([[0.9, -0.1, 9.0]] * 2)
    goals = targets(np.array([0.0, -1.0]), np.array([False, True]), 0.5, online, older)
    assert goals.tolist() == pytest.approx([-0.05, -1.0])


@needs_jax
def test_it_learns_and_plays_the_same_after_saving():
    network = trained(400_000, **vars(usual_recipe("dqn"))).trainer.learned
    save_network(network, Path("n.npz"))
    players = [load_agent("n.npz", Rules()).player, load_agent("random", Rules()).player]
    learner, random = evaluate(Plan(Rules(), 150), players, 1, load_agent("basic", Rules()).player)
    assert learner.points.value > random.points.value + 0.35
    assert (load_learned(Path("n.npz")).layers[0][0] == network.layers[0][0]).all()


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
