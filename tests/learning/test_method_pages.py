"""The worked examples in docs/methods, against their own arithmetic and against the code."""

import re

import pytest

from onesuit.learning.algorithms import ALGORITHMS
from onesuit.learning.update_rules.base import Experience, update
from tests.support.helpers import ROOT

# The example that the pages share.
STEP = Experience(
    epsilon=0.2,
    next_values=[-0.6, -0.4],
    other_values=[-0.5, -0.7],
    later_values=[-0.6],
    final_reward=-1,
)
PAGES = ROOT / "docs" / "methods"


def results_in(text):
    """The result of each sum in a table, once it is checked."""
    sums = re.findall(r"\| ([^|=\n]+) = (\S+) (?=\|)", text)
    for arithmetic, result in sums:
        python = arithmetic.replace("×", "*").replace("−", "-").replace("^", "**")
        assert eval(python) == pytest.approx(float(result), abs=6e-4)
    return [float(result) for _, result in sums]


@pytest.mark.parametrize(
    "algorithm", ["q-learning", "sarsa", "expected-sarsa", "double-q", "monte-carlo"]
)
def test_each_update_rule_has_a_worked_example_that_is_right(algorithm):
    page = (PAGES / "update-rules.md").read_text("utf-8")
    row = next(line for line in page.splitlines() if line.startswith(f"| `{algorithm}`"))
    target = ALGORITHMS[algorithm].rule.target(STEP)
    assert results_in(row) == pytest.approx([target, update(-0.2, target, 0.5)])


def test_the_networks_example_adds_up():
    assert results_in((PAGES / "dqn.md").read_text("utf-8")) == [-0.7, 0.25]
