"""Runs scikit-learn's conformance suite on every estimator."""

import pytest
import topodrape
from sklearn.utils.estimator_checks import parametrize_with_checks

pytestmark = pytest.mark.filterwarnings("ignore::topodrape.Note")


class CurvilinearComponents(topodrape.CCA):
    """The suite takes a class with the name CCA for canonical correlation analysis, and gives it two arrays."""


def quick(name):
    """The checks fit about a hundred times, on tiny data, some of which consists of separate blobs."""
    kind = CurvilinearComponents if name == "CCA" else getattr(topodrape, name)
    defaults = kind().get_params()
    wanted = {"rows": 3, "cols": 3, "join": True}
    if defaults.get("steps", 0) is None:
        wanted["steps"] = 400
    return kind(**{name: value for name, value in wanted.items() if name in defaults})


@parametrize_with_checks([quick(name) for name in topodrape.estimators.__all__])
def test_scikit_learn_accepts(estimator, check):
    check(estimator)
