"""Writes Python values as the keys of a preset."""

from collections.abc import Mapping
from numbers import Integral, Real
from urllib.parse import quote

import numpy as np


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
