"""A live figure in a notebook."""

import sys
from collections.abc import Callable, Sequence
from hashlib import sha256
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from ._keys import with_keys
from ._native import check_preset
from ._outputs import has_reader, outputs_of
from ._plain import Payload, plain_form
from ._tables import Matrix, matrix_of, packed

if TYPE_CHECKING:
    from ._widget import FigureWidget

OBSERVABLE = ("preset", "step", "result", "selection")
#: A larger table is not stored in the notebook if a widget shows the figure.
MOST_STORED_BYTES = 1_500_000
NEEDS_EXTRA = 'Python can reach a figure only through anywidget. Install it with: pip install "topodrape[notebook]"'


class Figure:
    """A live figure, which shows itself as the last value of a cell, or through `display`.

    Parameters
    ----------
    preset : str
        The run, such as "algorithm=som&rows=12", or a link from the lab.
    data : array, pandas or Polars DataFrame, or str, optional
        The rows to learn from, in which NaN is a missing value, or the name of a built-in data set.
    labels : sequence or str, optional
        A label for each row, or the name of the frame's column that has them. Labels color the rows.
    **keys
        Keys that replace those of the preset, such as `rows=12` or `views=["map", "umatrix"]`.
    """

    def __init__(self, preset: str = "", data: Any = None, labels: Any = None, **keys: object) -> None:
        if not isinstance(preset, str):
            raise TypeError('The preset must be text, as in Figure("algorithm=som", data=X).')
        if data is None or isinstance(data, str):
            if labels is not None:
                raise ValueError("labels needs an array or a frame as data.")
            self._begin(with_keys(preset, {"data": data, **keys} if data else keys), None)
        else:
            self._begin(with_keys(preset, keys), matrix_of(data, labels))

    @classmethod
    def _of_table(cls, preset: str, table: Matrix | str | None) -> "Figure":
        figure = cls.__new__(cls)
        figure._begin(preset, table)
        return figure

    def _begin(self, preset: str, table: Matrix | str | None) -> None:
        check_preset(preset, table is not None)
        content = b"" if table is None else packed(table)
        self._id = uuid4().hex
        self._preset = preset
        self._table = Payload(sha256(content).hexdigest()[:16], content) if content else None
        self._widget: FigureWidget | None = None
        if find_spec("anywidget"):
            from . import _widget

            self._widget = _widget.FigureWidget(preset=preset, _figure_id=self._id, _table=content)

    @property
    def preset(self) -> str:
        """The preset, with every value spelled out once the run has opened. Setting it opens a new run."""
        return self._widget.preset if self._widget else self._preset

    @preset.setter
    def preset(self, preset: str) -> None:
        widget = self._linked()
        check_preset(preset, self._table is not None)
        if preset != widget.preset:
            with widget.hold_sync(), widget.hold_trait_notifications():
                widget.preset, widget.step, widget.result, widget.selection = preset, 0, None, []

    @property
    def step(self) -> int:
        """The step that the figure shows. While the run plays, this is updated once a second."""
        return self._linked().step

    @property
    def result(self) -> dict[str, Any] | None:
        """The result, as the command line prints it. It is None until the run has paused or ended."""
        result: dict[str, Any] | None = self._linked().result
        return result

    @property
    def selection(self) -> list[int]:
        """The positions in `data` of the selected rows, or of the rows of the selected units, in rising order."""
        return list(self._linked().selection)

    @property
    def widget(self) -> "FigureWidget":
        """The anywidget behind the figure, for a layout of ipywidgets or for `marimo.ui.anywidget`."""
        widget = self._linked()
        widget.connect()
        return widget

    def observe(self, handler: Callable[[Any], object], names: str | Sequence[str] = OBSERVABLE) -> None:
        """Call `handler(change)` when one of the named values changes. `change.new` is the new value."""
        self._linked().observe(handler, observable(names))

    def unobserve(self, handler: Callable[[Any], object], names: str | Sequence[str] = OBSERVABLE) -> None:
        """Stop calling a handler that was given to `observe`."""
        self._linked().unobserve(handler, observable(names))

    def __repr__(self) -> str:
        return f"Figure({self.preset!r})"

    def _linked(self) -> "FigureWidget":
        if self._widget is None:
            raise ImportError(NEEDS_EXTRA)
        return self._widget

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        """Return the plain form with all that it needs, for a host that is neither Jupyter nor marimo."""
        form = plain_form(self.preset, self._table)
        return {"text/html": form.html(form.needs), "text/plain": repr(self)}

    def _display_(self) -> object:
        """Return what marimo shows. It runs no script in plain HTML, so that form needs a frame."""
        if self._widget:
            return self.widget
        return sys.modules["marimo"].iframe(self._repr_mimebundle_()["text/html"], height="540px")

    def _ipython_display_(self) -> None:
        shell = sys.modules["IPython"].get_ipython()
        if not hasattr(shell, "kernel"):
            print(repr(self))
            return
        outputs = outputs_of(shell)
        if not (self._widget and has_reader(shell)):
            outputs.show(self._id, plain_form(self.preset, self._table))
            return
        is_small = not self._table or len(self._table.packed) <= MOST_STORED_BYTES
        outputs.show(self._id, plain_form(self.preset, self._table, widget=self._id, stores_table=is_small))
        self._widget.on_removed = outputs.forget_figures
        data, metadata = self.widget._repr_mimebundle_() or ({}, {})
        # An export shows the plain form above, so it must show nothing in the widget's place.
        shell.display_pub.publish({**data, "text/html": "<span></span>", "text/plain": ""}, metadata)


def observable(names: str | Sequence[str]) -> list[str]:
    listed = [names] if isinstance(names, str) else list(names)
    for name in listed:
        if name not in OBSERVABLE:
            raise ValueError(f"A figure has no value {name!r} to observe. Use one of {', '.join(OBSERVABLE)}.")
    return listed
