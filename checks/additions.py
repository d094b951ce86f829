"""Follow the architecture page's "to add" table in a copy of the project, and test what was added.

python -m checks.additions

It compiles the copy, so it takes a few minutes.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent

TWO_STEP_SARSA = '''
"""Two-step SARSA: the target looks two steps ahead, at the action that was taken there."""

from onesuit.compiling import jitable
from onesuit.learning.update_rules.base import ON_POLICY_SETTINGS, Experience, UpdateRule, factor


@jitable
def target(step: Experience) -> float:
    if len(step.later_values) < 2:  # The round ended within two steps.
        return step.final_reward * step.gamma ** len(step.later_values)
    return step.gamma**2 * step.later_values[1]


def working(step: Experience) -> str:
    if len(step.later_values) < 2:
        return f"r + γ × r′ = 0 + {step.gamma:g} × ({step.final_reward:+g})"
    return f"r + γ × r′ + γ² × Q(s″, a″) = {step.gamma:g}^2 × {factor(step.later_values[1])}"


def givens(step: Experience) -> str:
    if len(step.later_values) < 2:
        return f"Your next action ends the round, which pays {step.final_reward:+g}."
    return f"Two steps on, the action that you take has the value {step.later_values[1]}."


RULE = UpdateRule(
    name="two-step-sarsa",
    title="Two-step SARSA",
    target=target,
    formula="r + γ r′ + γ² Q(s″, a″)",
    working=working,
    givens=givens,
    idea="It waits for two real rewards before it leans on an estimate.",
    limit="Its targets include the exploration of two later steps.",
    on_policy=True,
    settings=ON_POLICY_SETTINGS,
)
'''

# Each is a file, a text in it, and what takes that text's place.
EDITS = [
    ("learning/update_rules/__init__.py", "q_learning, sarsa\n", "q_learning, sarsa, two_step\n"),
    ("learning/update_rules/__init__.py", "RULES = (", "RULES = (two_step.RULE, "),
    (
        "blackjack/deal.py",
        "DEAL_ORDERS = {",
        'DEAL_ORDERS = {"snake": DealOrder("there and back", "dealt there and back", '
        "lambda seats, first, second: [(seats, first), (seats[::-1], second)]),",
    ),
    (
        "blackjack/rules.py",
        "\n    def __post_init__(",
        '    burns: bool = _choice("habit", "Is a card burned after a shuffle?", {\n'
        '        False: Words("no", "no card is burned"),\n'
        '        True: Words("yes", "a card is burned after a shuffle", "one card burned")})\n'
        "\n    def __post_init__(",
    ),
    (
        "blackjack/counting.py",
        "SYSTEMS = {",
        'SYSTEMS = {"ace-five": (-1, 0, 0, 0, 1, 0, 0, 0, 0, 0),',
    ),
    (
        "live/game/menu.py",
        'MenuItem("agent",',
        'MenuItem("two-burns", "Two cards were burned"), MenuItem("agent",',
    ),
    (
        "live/game/menu.py",
        "match name:\n",
        'match name:\n        case "two-burns":\n'
        '            return statements.inserted(game, parse("burn burn"))\n',
    ),
]


def main():
    with tempfile.TemporaryDirectory() as folder:
        package = shutil.copytree(
            ROOT / "src" / "onesuit",
            Path(folder, "onesuit"),
            ignore=shutil.ignore_patterns("__pycache__"),
        )
        (package / "learning" / "update_rules" / "two_step.py").write_text(TWO_STEP_SARSA, "utf-8")
        for name, old, new in EDITS:
            text = (package / name).read_text("utf-8")
            assert text.count(old) == 1, f"{name} no longer has {old!r}."
            (package / name).write_text(text.replace(old, new), "utf-8")
        added = "two-step or snake or ace-five or burns"
        tests = ["-v", "tests/test_registries.py", "-k", added]
        done = subprocess.run(
            [sys.executable, "-m", "pytest", *tests],
            cwd=ROOT,
            env=os.environ | {"PYTHONPATH": folder},
            capture_output=True,
            text=True,
        )
    print(done.stdout)
    assert done.returncode == 0
    assert done.stdout.count("PASSED") == 5


if __name__ == "__main__":
    main()
