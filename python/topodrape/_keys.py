"""Writes Python values as the keys of a preset."""

from collections.abc import Mapping
from numbers import Integral, Real
from urllib.parse import quote, unquote

import numpy as np

#: The page guesses what a table means. An estimator learns from exactly the numbers that it is given.
AS_GIVEN = {"distance_matrix": "no", "transpose": "no", "wild_values": "keep"}


def written(value: object) -> str:
    """Return a value as a preset writes it. A list, such as a list of views, is joined by commas."""
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, Integral):
        return str(int(value))
    if isinstance(value, Real):
        return repr(float(value))
    if isinstance(value, list | tuple):
        return ",".join(map(written, value))
    return str(value)


def preset_of(keys: Mapping[str, object]) -> str:
    return "&".join(f"{quote(key)}={quote(written(value), safe=',:')}" for key, value in keys.items())


def keys_of(preset: str) -> dict[str, str]:
    """Return the keys of a preset that the core wrote."""
    pairs = (pair.partition("=") for pair in preset.split("&"))
    return {key: unquote(text) for key, _, text in pairs}


def with_keys(preset: str, keys: Mapping[str, object]) -> str:
    """Return a preset or a link with `keys` in place of its own values. A key whose value is None is removed."""
    pairs = preset.strip().rpartition("#")[2].replace("&amp;", "&").split("&")
    kept = [pair for pair in pairs if unquote(pair.partition("=")[0]).strip() not in keys]
    added = preset_of({key: value for key, value in keys.items() if value is not None})
    return "&".join(filter(None, [*kept, added]))
