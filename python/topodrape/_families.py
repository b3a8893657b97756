"""The three kinds of estimator, which differ in what they can say of a row."""

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClassNamePrefixFeaturesOutMixin, TransformerMixin

from ._base import Estimator, Floats, Indices
from ._native import Model


class Quantizer(Estimator):
    """A method that represents the data by units."""

    def predict(self, X: ArrayLike) -> Indices:
        """Return the nearest unit of each row, as an index into `cluster_centers_`."""
        return self._located(X, "unit")[:, 0].astype(np.intp)

    def fit_predict(self, X: ArrayLike, y: object = None) -> Indices:
        """Train on the rows of `X`, and return the nearest unit of each."""
        return self.fit(X).labels_

    def score_samples(self, X: ArrayLike) -> Floats:
        """Return the natural logarithm of the estimated density at each row."""
        return np.asarray(self.place(X)["log_density"], dtype=np.float64)


class PlaneTransformer(ClassNamePrefixFeaturesOutMixin, TransformerMixin):
    """An estimator whose `transform` gives two coordinates."""

    @property
    def _n_features_out(self) -> int:
        self._fitted()
        return 2


class LatticeMap(PlaneTransformer, Quantizer):
    """A method whose units sit on a lattice."""

    @property
    def lattice_shape_(self) -> tuple[int, int]:
        """The numbers of rows and columns of the lattice."""
        return self._present("lattice_shape_", self._fitted().lattice_shape())

    def transform(self, X: ArrayLike) -> Floats:
        """Return the row and the column on the lattice of each row's nearest unit."""
        return self._located(X, "unit_row", "unit_col")


class Embedding(PlaneTransformer, Estimator):
    """A method that gives each row a position in the plane."""

    @property
    def embedding_(self) -> Floats:
        """The position of each training row."""
        return self._array("embedding_", Model.embedding).reshape(-1, 2)

    def transform(self, X: ArrayLike) -> Floats:
        """Place new rows in the embedding, which does not change."""
        return self._located(X, "embedding_x", "embedding_y")

    def fit_transform(self, X: ArrayLike, y: object = None) -> Floats:
        """Train on the rows of `X`, and return their positions."""
        return self.fit(X).embedding_


FAMILIES: dict[str, type[Estimator]] = {"lattice": LatticeMap, "prototypes": Quantizer, "embedding": Embedding}
