"""Makes an estimator class for each method of the catalog."""

from inspect import Parameter, Signature
from typing import Any

from ._base import Estimator
from ._catalog import METHODS, Method
from ._families import FAMILIES


def class_of(method: Method) -> type[Estimator]:
    """scikit-learn reads an estimator's parameters from the signature of `__init__`, so each class gets its own."""
    keywords = [Parameter(it.name, Parameter.KEYWORD_ONLY, default=it.default) for it in method.parameters]
    signature = Signature([Parameter("self", Parameter.POSITIONAL_OR_KEYWORD), *keywords])

    def __init__(self: Estimator, **given: Any) -> None:
        unknown = given.keys() - signature.parameters.keys()
        if unknown:
            names = ", ".join(it.name for it in keywords)
            raise TypeError(f"{method.class_name} has no parameter {min(unknown)!r}. Use {names}.")
        for it in keywords:
            setattr(self, it.name, given.get(it.name, it.default))

    __init__.__dict__["__signature__"] = signature
    __init__.__qualname__ = f"{method.class_name}.__init__"
    members = {"__init__": __init__, "__doc__": method.docstring, "__module__": "topodrape", "_method": method}
    return type(method.class_name, (FAMILIES[method.learns],), members)


CLASSES = {method.id: class_of(method) for method in METHODS}
