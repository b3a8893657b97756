"""Usage: python.py minisom FILE SIDE PASSES, or python.py lle|eigenmaps FILE NEIGHBORS."""

import json
import sys
import time
from importlib.metadata import version

import numpy as np
from minisom import MiniSom
from sklearn.manifold import LocallyLinearEmbedding, SpectralEmbedding


def minisom(points, side, passes):
    # Its default width of 1 leaves a lattice of this size tangled.
    som = MiniSom(side, side, points.shape[1], sigma=side / 4, sigma_decay_function="linear_decay_to_one",
                  decay_function="linear_decay_to_zero", random_seed=1)
    som.random_weights_init(points)
    som.train(points, passes * len(points), random_order=True)
    return som.get_weights().reshape(side * side, -1)


def lle(points, neighbors):
    return LocallyLinearEmbedding(n_neighbors=neighbors, random_state=1).fit_transform(points)


def eigenmaps(points, neighbors):
    # It counts a point among its own neighbors.
    return SpectralEmbedding(n_neighbors=neighbors + 1, random_state=1).fit_transform(points)


if sys.argv[1] == "versions":
    print(", ".join(f"{name} {version(name)}" for name in ["MiniSom", "scikit-learn", "NumPy", "SciPy"]))
else:
    method = {"minisom": minisom, "lle": lle, "eigenmaps": eigenmaps}[sys.argv[1]]
    points, settings = np.loadtxt(sys.argv[2], delimiter=","), [int(text) for text in sys.argv[3:]]
    if method is not minisom:
        # A first call loads modules, which would be a good part of so short a run.
        method(points[:300], *settings)
    start = time.process_time()
    rows = method(points, *settings)
    print(json.dumps({"seconds": time.process_time() - start, "rows": rows.tolist()}))
