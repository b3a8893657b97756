"""The widget that links a figure to Python. www/notebook/protocol.ts is the other side."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from ._plain import loader, program


class FigureWidget(anywidget.AnyWidget):
    _esm = loader()
    _figure_id = traitlets.Unicode().tag(sync=True)
    _table = traitlets.Bytes().tag(sync=True)

    preset = traitlets.Unicode().tag(sync=True)
    step = traitlets.Int().tag(sync=True)
    result = traitlets.Any().tag(sync=True)
    selection = traitlets.List[int]().tag(sync=True)

    #: Called with the ids of the figures that the page has removed.
    on_removed: Callable[[list[str]], None] | None = None

    def __init__(self, **traits: object) -> None:
        super().__init__(**traits)
        self.on_msg(self._answer)

    def open(self) -> None:
        """Do nothing until `connect` is called.

        nbconvert stores the state of every connected widget, and its export then loads scripts from other hosts.
        """

    def connect(self) -> None:
        super().open()

    def _answer(self, _: object, message: dict[str, Any], __: object) -> None:
        if message.get("kind") == "program":
            self.send({"kind": "program"}, [program().packed])
        elif message.get("kind") == "removed" and self.on_removed:
            self.on_removed(message["figures"])
