"""The worked examples in docs/methods, against their own arithmetic and against the code."""

import re

import pytest

from onesuit.learning.algorithms import ALGORITHMS, TABULAR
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
PAGES = sorted((ROOT / "docs" / "methods").glob("*.md"))


@pytest.mark.parametrize("algorithm", [page.stem for page in PAGES])
def test_each_method_has_a_worked_example_that_is_right(algorithm):
    page = (ROOT / "docs" / "methods" / f"{algorithm}.md").read_text("utf-8")
    sums = re.findall(r"\| ([^|=\n]+) = (\S+) (?=\|)", page)
    assert len(sums) >= 2
    for arithmetic, result in sums:
        python = arithmetic.replace("×", "*").replace("−", "-").replace("^", "**")
        assert eval(python) == pytest.approx(float(result), abs=6e-4)
    if algorithm in TABULAR:
        target = ALGORITHMS[algorithm].rule.target(STEP)
        written = [float(result) for _, result in sums[:2]]
        assert written == pytest.approx([target, update(-0.2, target, 0.5)])
