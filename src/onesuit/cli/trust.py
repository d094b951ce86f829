"""`onesuit trust`: let a learner from someone else run the code that its file holds."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from onesuit.agents.loading import trust_file


def trust(
    file: Annotated[Path, Argument(metavar="FILE", help="A learner's file from someone else.")],
) -> None:
    """Let a learner's file run the Python code that it holds, from now on.

    That code runs with your rights, so read it first. It is at the top of the file.

    Example: onesuit trust mine.csv
    """
    labels = " and ".join(code.label for code in trust_file(file))
    print(f"{file} may now run {labels}." if labels else f"{file} holds no code.")
