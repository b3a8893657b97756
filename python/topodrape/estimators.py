"""One estimator for each method. The classes are made from the core's catalog, and estimators.pyi lists them."""

from ._classes import CLASSES

globals().update({it.__name__: it for it in CLASSES.values()})
__all__ = [it.__name__ for it in CLASSES.values()]
