"""Makes the figure that replays the training of a map."""

from collections.abc import Mapping
from io import StringIO

import numpy as np
from numpy.typing import ArrayLike

from ._figure import Figure
from ._keys import AS_GIVEN, keys_of, with_keys
from ._native import Model
from ._tables import Matrix, labeled

OWN_TABLE = "table"
LEARNS_FROM_LABELS = "kernel-kohonen"


def replay(model: Model, labels: ArrayLike | None, keys: Mapping[str, object]) -> Figure:
    own = keys_of(model.preset())
    table = table_of(model, own) if own["data"] == OWN_TABLE else None
    if labels is not None:
        if not isinstance(table, Matrix):
            raise ValueError("This map was not fitted in Python. It keeps the labels of its own data, so pass none.")
        table = labeled(table, labels)
        if table.labels and own["algorithm"] == LEARNS_FROM_LABELS:
            raise ValueError(
                "This method would learn from the labels, so the figure would not replay the fit. "
                f'To train with labels, use Figure("algorithm={LEARNS_FROM_LABELS}", data=X, labels=y).'
            )
        if table.labels:
            # The labels are one more column, and `columns` has a letter for every column.
            keys = {"columns": own["columns"] + "l", **keys}
    return Figure._of_table(with_keys(model.preset(), keys), table)


def table_of(model: Model, keys: Mapping[str, str]) -> Matrix | str:
    """Return the numbers that an estimator was fitted on, or else the text of the table that the page was given."""
    text = model.table()
    if text is None:
        raise ValueError(
            "This map was saved without its table, so its training cannot be replayed. "
            "With the training rows X, use Figure(estimator.preset_, data=X)."
        )
    names, has_names = model.features()
    if not {**AS_GIVEN, "columns": "f" * len(names)}.items() <= keys.items():
        return text
    try:
        # The core writes each number with the digits that give its bits back.
        values = np.loadtxt(StringIO(text), delimiter="\t", skiprows=int(has_names), ndmin=2, comments=None)
    except ValueError:
        # The command line ran an estimator's preset on a file of another form.
        return text
    return Matrix(values, names if has_names else [])
