"""Turns the core's notes into Python warnings."""

import inspect
import warnings
from collections.abc import Iterable

OWN_PACKAGES = ("topodrape.", "sklearn.utils.")


class Note(UserWarning):
    """A remark on how the data was read or how training went."""


class ResultWarning(Note):
    """A note that the result may mislead unless you act on it."""


def warn(notes: Iterable[tuple[str, bool]]) -> None:
    """Issue each note as a warning that points at the caller's own line."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith(OWN_PACKAGES):
        frame, level = frame.f_back, level + 1
    for text, is_warning in notes:
        warnings.warn(text, ResultWarning if is_warning else Note, stacklevel=level)
