"""The plain form of a figure: HTML that plays without a kernel, as in an exported notebook."""

import base64
import gzip
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from html import escape
from importlib.resources import files

NOT_SHOWN = "This figure needs JavaScript. Run its cell again, or trust the notebook."
TOO_LARGE = "This figure's table is too large to be stored in the notebook. Run the cell, or export with --execute."


@dataclass(frozen=True)
class Payload:
    """The program or a table, packed. A notebook needs only one copy of it, however many figures use it."""

    id: str
    packed: bytes = field(compare=False, repr=False)


@dataclass(frozen=True)
class PlainForm:
    element: str
    needs: tuple[Payload, ...]

    def html(self, carried: Iterable[Payload]) -> str:
        calls = "".join(f'receive("{it.id}", "{base64.b64encode(it.packed).decode()}");' for it in carried)
        script = f'<script type="module">{loader()}{calls}</script>' if calls else ""
        # Markdown, which Quarto and others convert a notebook to, leaves the content of a div alone.
        return f"<div>{self.element}{script}</div>"


@cache
def loader() -> str:
    return (files("topodrape") / "static/loader.js").read_text(encoding="utf-8")


@cache
def program() -> Payload:
    script = (files("topodrape") / "static/program.js").read_bytes()
    return Payload("program", gzip.compress(script, compresslevel=6, mtime=0))


def plain_form(preset: str, table: Payload | None, *, widget: str = "", stores_table: bool = True) -> PlainForm:
    """`widget` is the id of the widget that replaces this form where it can be shown."""
    attributes = f'preset="{escape(preset)}"'
    if table:
        attributes += f' table="{table.id}"'
    if widget:
        attributes += f' widget="{widget}"'
    message = NOT_SHOWN if stores_table else TOO_LARGE
    element = f"<topodrape-figure-output {attributes}>{message}</topodrape-figure-output>"
    return PlainForm(element, (program(), table) if table and stores_table else (program(),))
