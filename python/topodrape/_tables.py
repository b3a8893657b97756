"""Turns an array or a frame into the table of a figure, and packs that table for the page."""

import gzip
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._notes import warn

#: These are the core's limits and rules, as docs/tables.md states them.
MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 1_000_000, 2_000, 30_000_000
MOST_LABELS = 1_000
MOST_NAMED_ROWS = 20_000
LEAST_NAMED_ROWS = 6
LONGEST_NAME = 60
LABEL_NAMES = {"label", "class", "target", "species", "category", "group", "cluster", "type"}


@dataclass(frozen=True, eq=False)
class Matrix:
    values: NDArray[np.float64]
    names: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    row_names: list[str] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    #: The column of pandas or Polars, or the index of pandas.
    series: Any


def packed(table: Matrix | str) -> bytes:
    """Pack a matrix, or the text of a table, as www/notebook/packed-table.ts expects it."""
    header: dict[str, object] = {"text": table}
    numbers = b""
    if isinstance(table, Matrix):
        row_names = [name[:LONGEST_NAME] for name in table.row_names] if len(table.values) <= MOST_NAMED_ROWS else []
        columns = table.values.shape[1]
        header = {"columns": columns, "names": table.names, "labels": table.labels, "row_names": row_names}
        numbers = table.values.astype("<f8", copy=False).tobytes()
    return gzip.compress(json.dumps(header).encode() + b"\n" + numbers, compresslevel=1, mtime=0)


def matrix_of(data: Any, labels: Any = None) -> Matrix:
    """Read an array or a frame. `labels` has a label for each row, or is the name of a column of the frame."""
    if hasattr(data, "get_columns") or (hasattr(data, "iloc") and data.ndim == 2):
        return matrix_of_frame(data, labels)
    if isinstance(labels, str):
        raise ValueError(f"labels names the column {labels!r}, but data is not a frame. Give one label for each row.")
    matrix = Matrix(checked(floats_of_array(data)))
    return matrix if labels is None else labeled(matrix, labels)


def labeled(matrix: Matrix, labels: Any) -> Matrix:
    """Add the user's labels. Texts that differ in nearly every row cannot color the rows, so they name the rows."""
    if np.ndim(labels) != 1 or len(labels) != len(matrix.values):
        raise ValueError(f"labels must be a list with one label for each of the {len(matrix.values):,} rows.")
    texts = texts_of(labels)
    if all(isinstance(it, str) or is_missing(it) for it in labels) and name_the_rows(texts):
        return replace(matrix, row_names=texts)
    if (count := distinct(texts)) > MOST_LABELS:
        raise ValueError(f"labels has {count:,} different values, and a figure takes at most {MOST_LABELS:,}.")
    return replace(matrix, labels=texts)


def floats_of_array(data: Any) -> NDArray[np.float64]:
    try:
        array = np.ma.asarray(data)
        if array.dtype.kind not in "biufO":
            raise TypeError(f"Its values have the type {array.dtype}.")
        floats: NDArray[np.float64] = np.ma.filled(array.astype(np.float64), np.nan)
    except (TypeError, ValueError) as error:
        forms = "an array of numbers, a pandas or Polars DataFrame, or the name of a built-in data set"
        raise ValueError(f"data must be {forms}. This {type(data).__name__} is none of these.") from error
    return floats[:, np.newaxis] if floats.ndim == 1 else floats


def checked(values: NDArray[np.float64]) -> NDArray[np.float64]:
    if values.ndim != 2 or not values.size:
        raise ValueError(f"data must have rows and columns, but its shape is {values.shape}.")
    if len(values) > MOST_ROWS or values.shape[1] > MOST_COLUMNS or values.size > MOST_CELLS:
        limits = f"{MOST_ROWS:,} rows, {MOST_COLUMNS:,} columns and {MOST_CELLS:,} cells"
        raise ValueError(f"data has the shape {values.shape}, and a figure takes at most {limits}.")
    return values


def matrix_of_frame(frame: Any, labels: Any) -> Matrix:
    columns = list(columns_of(frame))
    if isinstance(labels, str):
        chosen = next((it for it in columns if it.name == labels), None)
        if chosen is None:
            raise ValueError(f"labels names the column {labels!r}, which data does not have.")
        columns = [it for it in columns if it is not chosen]
        labels = chosen.series

    features, others = [], []
    for column in columns:
        numbers = floats_of_column(column.series)
        if numbers is None:
            others.append(column)
        else:
            features.append((column.name, numbers))
    if not features:
        raise ValueError("data has no column of numbers. To learn from categories, encode them as numbers first.")
    values = checked(np.column_stack([numbers for _, numbers in features]))
    # pandas numbers the columns that have no names.
    has_names = list(frame.columns) != list(range(len(frame.columns)))
    matrix = Matrix(values, [name for name, _ in features] if has_names else [])
    if labels is not None:
        matrix = labeled(matrix, labels)

    matrix, unused = described(matrix, others, index_of(frame), needs_labels=labels is None)
    if unused:
        names = ", ".join(repr(it.name) for it in unused)
        reason = "A figure learns only from numbers, and takes one column as labels and one as the rows' names."
        warn([(f"Left out of the figure: {names}. {reason}", False)])
    return matrix


def described(
    matrix: Matrix, columns: list[Column], index: Column | None, *, needs_labels: bool
) -> tuple[Matrix, list[Column]]:
    """Take the rows' names and labels from the columns without numbers, and return the columns that are left."""
    candidates = [
        (it, texts_of(it.series.to_list())) for it in [index, *columns] if it and (it is index or is_text(it))
    ]
    used = []
    naming = [(it, texts) for it, texts in candidates if name_the_rows(texts) or (it is index and is_unique(texts))]
    if naming and not matrix.row_names:
        used.append(naming[0][0])
        matrix = replace(matrix, row_names=naming[0][1])
    labeling = [
        (it, texts) for it, texts in candidates if it not in dict(naming) and 2 <= distinct(texts) <= MOST_LABELS
    ]
    if labeling and needs_labels:
        column, texts = min(labeling, key=lambda pair: (pair[0].name.lower() not in LABEL_NAMES, distinct(pair[1])))
        used.append(column)
        matrix = replace(matrix, labels=texts)
    return matrix, [it for it in columns if it not in used]


def columns_of(frame: Any) -> Iterator[Column]:
    pairs = ((it.name, it) for it in frame.get_columns()) if hasattr(frame, "get_columns") else frame.items()
    return (Column(str(name), series) for name, series in pairs)


def index_of(frame: Any) -> Column | None:
    """Return the index of a pandas frame, unless it only numbers the rows."""
    index = getattr(frame, "index", None)
    if index is None or (index.dtype.kind in "iu" and index.name is None):
        return None
    return Column(str(index.name), index)


def is_categorical(series: Any) -> bool:
    return str(series.dtype).lower().startswith(("categor", "enum"))


def is_text(column: Column) -> bool:
    return is_categorical(column.series) or all(isinstance(it, str) or is_missing(it) for it in column.series.to_list())


def floats_of_column(series: Any) -> NDArray[np.float64] | None:
    """Return a column's numbers with NaN in each gap, or None if the column holds anything else."""
    if is_categorical(series):
        return None
    if hasattr(series, "iloc") and series.dtype.kind in "biuf":
        return np.asarray(series.to_numpy(dtype=np.float64, na_value=np.nan))
    if hasattr(series, "cast") and series.dtype.is_numeric():
        return np.asarray(series.cast(float).to_numpy())
    cells = [None if is_missing(it) else it for it in series.to_list()]
    present = [it for it in cells if it is not None]
    are_numbers = present and all(isinstance(it, Real | Decimal | np.bool_) for it in present)
    return np.array(cells, dtype=np.float64) if are_numbers else None


def is_missing(cell: object) -> bool:
    is_nan = isinstance(cell, float | np.floating) and bool(np.isnan(cell))
    return cell is None or is_nan or type(cell).__name__ in ("NAType", "NaTType")


def texts_of(cells: Iterable[object]) -> list[str]:
    return [text_of(it) for it in cells]


def text_of(cell: object) -> str:
    if is_missing(cell):
        return ""
    # A column of class codes holds floats as soon as one code is missing.
    return str(cell).removesuffix(".0") if isinstance(cell, float | np.floating) else str(cell)


def distinct(texts: list[str]) -> int:
    return len(set(texts) - {""})


def is_unique(texts: list[str]) -> bool:
    return distinct(texts) == len(texts)


def name_the_rows(texts: list[str]) -> bool:
    return len(texts) >= LEAST_NAMED_ROWS and distinct(texts) >= 0.9 * len(texts)
