"""Topographic maps, vector quantizers and manifold methods, as scikit-learn estimators and as live figures."""

from importlib.metadata import version

from ._figure import Figure as Figure
from ._loading import load as load
from ._notes import Note as Note
from ._notes import ResultWarning as ResultWarning
from .estimators import *  # noqa: F403

__version__ = version("topodrape")
