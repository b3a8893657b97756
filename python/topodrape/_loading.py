"""Opens a saved map as a fitted estimator."""

from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from ._base import STAGE_PREFIX
from ._catalog import Parameter
from ._classes import CLASSES
from ._keys import keys_of
from ._native import Model
from ._notes import warn


def value_of(parameter: Parameter, text: str) -> object:
    kind = parameter.annotation.removesuffix(" | None")
    if kind == "bool":
        return text == "yes"
    return {"int": int, "float": float}.get(kind, str)(text)


def load(path: str | PathLike[str]) -> Any:
    """Open a map that the page, the command line or `save` wrote, as a fitted estimator of the map's method."""
    model = Model(Path(path).read_text(encoding="utf-8-sig"))
    keys = keys_of(model.preset())
    kind = CLASSES[keys["algorithm"]]
    parameters = {it.name: value_of(it, keys[it.key]) for it in kind._method.parameters if it.key and it.key in keys}
    stage = {key.removeprefix(STAGE_PREFIX): text for key, text in keys.items() if key.startswith(STAGE_PREFIX)}
    if stage:
        parameters["quantizer_params"] = stage
    estimator = kind(**parameters, random_state=int(keys["seed"]))
    names, are_own = model.features()
    estimator.n_features_in_ = len(names)
    if are_own:
        estimator.feature_names_in_ = np.array(names, dtype=object)
    estimator._adopt(model)
    warn(model.notes())
    return estimator
