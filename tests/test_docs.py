"""What the docs show keeps working. `checks.examples` runs their commands, which takes longer."""

import doctest
import re
import sys

import pytest
import typer

import onesuit
from onesuit.cli.app import app
from tests.support.helpers import ROOT

PAGES = {
    path.name: path.read_text("utf-8")
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
}


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if ">>> " in text])
def test_the_python_examples_are_true(name):
    text = PAGES[name].replace("```", "")
    example = doctest.DocTestParser().get_doctest(text, {}, name, None, 0)
    if sys.version_info >= (3, 15):  # PettingZoo refuses it.
        example.examples = [line for line in example.examples if "AECEnv(" not in line.source]
    result = doctest.DocTestRunner().run(example)
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_guides_own_code_saves_an_agent():
    code = re.search(r"```python\n(.*?)```", PAGES["guide.md"], re.DOTALL)[1]
    exec(code.replace("300_000", "3000"), {})
    table = onesuit.Table.from_position(onesuit.Rules(), "T T", "9")
    assert onesuit.advise(table, agent="policy.csv").action == "stand"


def test_each_command_that_a_sentence_names_takes_its_flags():
    commands = typer.main.get_command(app).commands
    named = re.findall(r"`onesuit ([a-z]+)([^`]*)`", " ".join(PAGES.values()))
    assert named
    for command, rest in named:
        flags = {
            flag for each in commands[command].params for flag in each.opts + each.secondary_opts
        }
        assert set(re.findall(r"--[a-z0-9-]+", rest)) <= flags | {"--help"}, command
