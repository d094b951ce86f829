"""Text with headings and tables, which the terminal, the page and the report each lay out."""

import io
from dataclasses import dataclass, field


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
            file=text, width=width, markup=False, emoji=False, highlight=False, color_system=None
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
