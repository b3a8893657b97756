"""What all estimators share: fitting, the attributes of the result, placing new rows and saving."""

import json
import sys
from collections.abc import Callable
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from ._catalog import Method
from ._figure import Figure
from ._keys import AS_GIVEN, preset_of, written
from ._native import Model
from ._notes import warn
from ._replay import replay

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Fitted = TypeVar("Fitted", bound="Estimator")
Kept = TypeVar("Kept")

STAGE_PREFIX = "vq_"
LARGEST_DRAWN_SEED = 2**31 - 1


def floats_of(values: bytes) -> Floats:
    return np.frombuffer(values, dtype=np.float64).copy()


def show_progress(step: int, end: int, phase: str) -> None:
    print(f"\rStep {step:,} of {end:,}. {phase}".ljust(70), end="", file=sys.stderr, flush=True)


class Estimator(BaseEstimator):
    """The base of every estimator. The attributes that need an analysis of the map are computed at their first use."""

    _method: ClassVar[Method]
    _model: Model
    #: The attributes that have been computed so far.
    _computed: dict[str, Any]
    n_features_in_: int
    feature_names_in_: NDArray[np.object_]

    def fit(self: Fitted, X: ArrayLike, y: object = None) -> Fitted:
        """Train on the rows of `X`, which must have no missing values. `y` is ignored."""
        # A fit that fails or is interrupted must not leave the last map under the new parameters.
        self.__dict__.pop("_model", None)
        rows = validate_data(self, X, dtype=np.float64, order="C", ensure_min_samples=2)
        names = list(getattr(self, "feature_names_in_", []))
        progress = show_progress if self.verbose else None
        try:
            model = Model.train(self._preset(), rows.tobytes(), rows.shape[1], names, progress)
        finally:
            if progress:
                print(file=sys.stderr)
        self._adopt(model)
        warn(model.notes())
        return self

    def place(self, X: ArrayLike) -> dict[str, NDArray[Any]]:
        """Return all that the map says of new rows, by the names of the page's exported columns.

        The columns include `unusual`, which is 1 for a row that is too far from the map for its place to be trusted.
        """
        return self._place(X, analyses=True)

    def save(self, path: str | PathLike[str], *, table: bool | None = None, reveal_rows: bool = False) -> None:
        """Write a map file that the page, the command line and `topodrape.load` open.

        The file holds the training rows, unless `table` is False or the map was loaded without them. Without the
        rows, saving is refused if the centers would give rows away, unless `reveal_rows` is True.
        """
        text, notes = self._fitted().save(table, reveal_rows)
        Path(path).write_text(text + "\n", encoding="utf-8")
        warn((note, False) for note in notes)

    def figure(self, labels: ArrayLike | None = None, **keys: object) -> Figure:
        """Return a live figure that replays the training, bit for bit.

        `labels` has a label for each training row, and colors the rows. Keyword arguments set keys of the preset,
        such as `views="umatrix"`.
        """
        return replay(self._fitted(), labels, keys)

    @property
    def preset_(self) -> str:
        """The preset with every value spelled out. The command line gives the same bits for it."""
        return self._fitted().preset()

    @property
    def n_steps_(self) -> int:
        """The number of steps that training took."""
        return self._fitted().step()

    @property
    def cluster_centers_(self) -> Floats:
        """The center of each unit, in the data's own units. A lattice's units come row by row."""
        return self._array("cluster_centers_", Model.centers).reshape(-1, self.n_features_in_)

    @property
    def labels_(self) -> Indices:
        """The nearest unit of each training row."""
        return self._array("labels_", Model.assignments).astype(np.intp)

    @property
    def groups_(self) -> Indices:
        """The group of each training row, counted from 0. Read `assessment_` before you trust the groups."""
        return self._array("groups_", Model.groups).astype(np.intp)

    @property
    def unit_groups_(self) -> Indices:
        """The group of each unit, counted from 0."""
        return np.array(self._part("unit_groups_", "clusters"), dtype=np.intp)

    @property
    def n_groups_(self) -> int:
        """The number of groups. It is 1 if the data has no clear groups."""
        return int(max(self._result().get("clusters") or self.groups_)) + 1

    @property
    def radii_(self) -> Floats:
        """The radius of each unit's kernel, measured on the scaled columns."""
        return np.array(self._part("radii_", "radii"))

    @property
    def edges_(self) -> Indices:
        """The linked pairs of units, or of rows if the method has no units."""
        return np.array(self._part("edges_", "edges"), dtype=np.intp).reshape(-1, 2)

    @property
    def measures_(self) -> dict[str, float]:
        """The measures of quality by name, such as `quantization_error` or `trustworthiness`."""
        return {name: np.nan if value is None else value for name, value in self._result()["measures"].items()}

    @property
    def assessment_(self) -> list[str]:
        """Sentences that say what is wrong with the map, and how sure its number of groups is."""
        return [text for text, _ in self._kept("assessment_", Model.assessment)]

    def __sklearn_is_fitted__(self) -> bool:
        return "_model" in self.__dict__

    def _preset(self) -> str:
        seed = self.random_state
        keys: dict[str, object] = {
            "algorithm": self._method.id,
            "seed": seed if isinstance(seed, Integral) else check_random_state(seed).randint(LARGEST_DRAWN_SEED),
            "scale": self.scale,
            "columns": "f" * self.n_features_in_,
            **AS_GIVEN,
        }
        for it in self._method.parameters:
            value = getattr(self, it.name)
            # A key at its default is left out, because naming a key also selects the option that it belongs to.
            if it.key and value is not None and written(value) != written(it.default):
                keys[it.key] = value
        for name, value in (getattr(self, "quantizer_params", None) or {}).items():
            keys[STAGE_PREFIX + name] = value
        return preset_of(keys)

    def _adopt(self, model: Model) -> None:
        self._model = model
        self._computed = {}

    def _fitted(self) -> Model:
        check_is_fitted(self)
        return self._model

    def _kept(self, name: str, compute: Callable[[Model], Kept]) -> Kept:
        model = self._fitted()
        if name not in self._computed:
            self._computed[name] = compute(model)
        kept: Kept = self._computed[name]
        return kept

    def _array(self, name: str, compute: Callable[[Model], bytes | None]) -> Floats:
        return floats_of(self._present(name, self._kept(name, compute)))

    def _result(self) -> dict[str, Any]:
        return self._kept("result", lambda model: dict(json.loads(model.result_json())))

    def _part(self, name: str, field: str) -> Any:
        return self._present(name, self._result().get(field))

    def _present(self, name: str, value: Kept | None) -> Kept:
        if value is None:
            raise AttributeError(f"This {type(self).__name__} has no {name}.")
        return value

    def _place(self, X: ArrayLike, *, analyses: bool) -> dict[str, NDArray[Any]]:
        model = self._fitted()
        rows = validate_data(self, X, dtype=np.float64, order="C", reset=False)
        columns, notes = model.place(rows.tobytes(), analyses)
        warn(notes)
        return {name: floats_of(it) if isinstance(it, bytes) else np.array(it) for name, it in columns.items()}

    def _located(self, X: ArrayLike, *names: str) -> Floats:
        columns = self._place(X, analyses=False)
        located = np.column_stack([columns[name] for name in names])
        # A map from the page keeps its codes for missing values, and leaves out a row that has such a code.
        if np.isnan(located).any():
            row = np.isnan(located).any(axis=1).argmax()
            raise ValueError(f"Row {row} cannot be placed, because the map reads one of its values as missing.")
        return located
