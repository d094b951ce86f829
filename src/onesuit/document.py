"""Text with headings and tables, which the terminal, the page and the report each lay out."""

import html
import io
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar, overload

Row = TypeVar("Row")
_WIDTH = 100


@dataclass(frozen=True)
class Section:
    title: str
    paragraphs: list[str] = field(default_factory=list)
    table: list[list[str]] = field(default_factory=list)  # Its first row is the header.
    closing: list[str] = field(default_factory=list)  # Paragraphs below the table.


@dataclass(frozen=True)
class Document:
    lead: str
    sections: list[Section] = field(default_factory=list)

    def as_text(self, width: int) -> str:
        from rich import box
        from rich.console import Console
        from rich.table import Column, Table

        text = io.StringIO()
        console = Console(
            file=text,
            width=width,
            markup=False,
            emoji=False,
            highlight=False,
            color_system=None,
            force_jupyter=False,  # Or it would show the text in a notebook, and return none.
        )
        console.print(self.lead)
        for section in self.sections:
            console.print()
            for paragraph in filter(None, [section.title.upper(), *section.paragraphs]):
                console.print(paragraph)
            if section.table:
                header, *rows = section.table
                columns = (Column(name, overflow="fold") for name in header)
                table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0))
                for row in rows:
                    table.add_row(*row)
                console.print(table)
            for paragraph in section.closing:
                console.print(paragraph)
        return "\n".join(line.rstrip() for line in text.getvalue().strip().splitlines())

    def as_html(self) -> str:
        """Bare markup, for a notebook."""
        parts = [_tagged("p", self.lead)]
        for section in self.sections:
            parts += [_tagged("h4", section.title), *(_tagged("p", p) for p in section.paragraphs)]
            if section.table:
                rows = (
                    "".join(_tagged("td" if number else "th", cell) for cell in row)
                    for number, row in enumerate(section.table)
                )
                parts.append(f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>")
            parts += [_tagged("p", paragraph) for paragraph in section.closing]
        return "\n".join(parts)


def _tagged(tag: str, text: str) -> str:
    return f"<{tag}>{html.escape(text)}</{tag}>"


@dataclass(frozen=True, repr=False)
class Results(Sequence[Row]):
    """A sequence of results that prints as a table, in a terminal or a notebook."""

    rows: tuple[Row, ...]

    @abstractmethod
    def to_records(self) -> list[dict[str, Any]]:
        """A flat dictionary for each row, as `pandas.DataFrame` and `csv.DictWriter` take."""

    @abstractmethod
    def document(self) -> Document:
        """What is printed."""

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | Sequence[Row]:
        return self.rows[index]

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return self.document().as_text(_WIDTH)

    def _repr_html_(self) -> str:
        return self.document().as_html()
