"""Keeps one copy of the program, and of each table, among the outputs of a Jupyter notebook.

The first output that needs a payload carries it. When that output is removed, the next new output carries the payload.
If no new output comes, an older output is updated to carry it.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from threading import RLock
from typing import Any
from uuid import uuid4

from ._plain import Payload, PlainForm

#: The record lives in the user's namespace, because Quarto reuses a kernel and resets only that namespace.
RECORD_NAME = "_topodrape_outputs"


@dataclass(eq=False)
class Output:
    figure_id: str
    #: The id of the cell, if the host sends such ids.
    cell_id: str | None
    form: PlainForm
    carried: list[Payload] = field(default_factory=list)
    #: What the output was given by an update. A page that was reloaded ignores updates, so this may not have arrived.
    inherited: list[Payload] = field(default_factory=list)
    display_id: str = field(default_factory=lambda: uuid4().hex)


class Outputs:
    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._outputs: list[Output] = []
        # JupyterLab delivers a widget's messages on another thread than the cells run on.
        self._lock = RLock()
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)

    def show(self, figure_id: str, form: PlainForm) -> None:
        with self._lock:
            held = {payload for it in self._outputs for payload in it.carried}
            output = Output(figure_id, self._request_metadata().get("cellId"), form)
            output.carried = [it for it in form.needs if it not in held]
            for older in self._outputs:
                if set(older.inherited) & set(output.carried):
                    older.inherited = [it for it in older.inherited if it not in output.carried]
                    self._publish(older, update=True)
            self._outputs.append(output)
            self._publish(output, update=False)

    def forget_figures(self, figure_ids: Collection[str]) -> None:
        """Take note that the page has removed these figures."""
        with self._lock:
            if self._forget(lambda it: it.figure_id in figure_ids):
                self._hand_over()

    def _before_cell(self, _: object) -> None:
        metadata = self._request_metadata()
        cleared = {metadata.get("cellId"), *metadata.get("deletedCells", [])} - {None}
        with self._lock:
            self._forget(lambda it: it.cell_id in cleared)

    def _after_cell(self, _: object) -> None:
        with self._lock:
            self._hand_over()

    def _forget(self, is_gone: Callable[[Output], bool]) -> bool:
        """Drop the outputs that are gone, and return whether there were any."""
        count = len(self._outputs)
        self._outputs = [it for it in self._outputs if not is_gone(it)]
        return len(self._outputs) < count

    def _hand_over(self) -> None:
        held = {payload for it in self._outputs for payload in it.carried + it.inherited}
        for output in self._outputs:
            if lacking := [it for it in output.form.needs if it not in held]:
                output.inherited += lacking
                held.update(lacking)
                self._publish(output, update=True)

    def _publish(self, output: Output, *, update: bool) -> None:
        data = {"text/html": output.form.html(output.carried + output.inherited), "text/plain": "<Topodrape figure>"}
        self._shell.display_pub.publish(data, transient={"display_id": output.display_id}, update=update)

    def _request_metadata(self) -> dict[str, Any]:
        return dict(self._shell.parent_header.get("metadata") or {})


def outputs_of(shell: Any) -> Outputs:
    if RECORD_NAME not in shell.user_ns:
        shell.push({RECORD_NAME: Outputs(shell)}, interactive=False)
    outputs: Outputs = shell.user_ns[RECORD_NAME]
    return outputs


def has_reader(shell: Any) -> bool:
    """Whether a person runs the current cell. nbconvert and Quarto say that nobody could answer `input()`."""
    return bool(shell.parent_header.get("content", {}).get("allow_stdin"))
