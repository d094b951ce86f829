"""How commands save what they made. No earlier file is destroyed."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from onesuit.files.storage import check_writable, save_keeping
from onesuit.progress import note

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def save(path: Path, write: Callable[[Path], None], keep: bool = True) -> Path:
    """Returns where it went, and tells the user of anything else that happened."""
    saved = save_keeping(path, write, keep)
    if saved.note:
        note(saved.note)
    return saved.path


def check_plot(path: Path) -> None:
    from onesuit.explain.plots import check_plot_name  # It imports matplotlib.

    check_plot_name(path)
    check_writable(path)


def save_figure(figure: "Figure", path: Path) -> None:
    from onesuit.explain.plots import save_plot

    note(f"Saved {save(path, lambda to: save_plot(figure, to))}")
