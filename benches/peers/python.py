"""Usage: python.py minisom FILE SIDE PASSES, python.py lle|eigenmaps FILE NEIGHBORS,
python.py genie FILE STANDARDIZE COUNT, python.py hdbscan FILE STANDARDIZE, or python.py METHOD FILE."""

import json
import sys
import time
from importlib.metadata import version

import numpy as np
from minisom import MiniSom
from sklearn.cluster import HDBSCAN
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE, LocallyLinearEmbedding, SpectralEmbedding
from sklearn.preprocessing import scale


def minisom(points, side, passes):
    # MiniSom's default width of 1 leaves a lattice of this size tangled.
    som = MiniSom(
        side,
        side,
        points.shape[1],
        sigma=side / 4,
        sigma_decay_function="linear_decay_to_one",
        decay_function="linear_decay_to_zero",
        random_seed=1,
    )
    som.random_weights_init(points)
    som.train(points, passes * len(points), random_order=True)
    return som.get_weights().reshape(side * side, -1)


def lle(points, neighbors):
    return LocallyLinearEmbedding(n_neighbors=neighbors, random_state=1).fit_transform(points)


def eigenmaps(points, neighbors):
    # scikit-learn counts a point among its own neighbors.
    return SpectralEmbedding(n_neighbors=neighbors + 1, random_state=1).fit_transform(points)


def pca(points, **options):
    return PCA(n_components=2, random_state=1, **options).fit_transform(points)


def tsne(points):
    return TSNE(random_state=1).fit_transform(points)


def opentsne(points):
    import openTSNE

    return openTSNE.TSNE(random_state=1).fit(points)


def umap(points, **options):
    from umap import UMAP

    return UMAP(random_state=1, **options).fit_transform(points)


def genie(points, standardize, count):
    from genieclust import Genie

    return Genie(n_clusters=count).fit_predict(scale(points) if standardize else points)


def hdbscan(points, standardize):
    return HDBSCAN(copy=True).fit_predict(scale(points) if standardize else points)


def timed(method, points, settings):
    start = time.process_time()
    rows = method(points, *settings)
    return time.process_time() - start, rows.tolist()


METHODS = {
    "minisom": minisom,
    "lle": lle,
    "eigenmaps": eigenmaps,
    "pca": pca,
    "pca-full": lambda points: pca(points, svd_solver="full"),
    "tsne": tsne,
    "opentsne": opentsne,
    "umap": umap,
    "umap-adam": lambda points: umap(points, optimizer="adam"),
    "genie": genie,
    "hdbscan": hdbscan,
}


def main():
    name = sys.argv[1]
    if name == "versions":
        packages = ["MiniSom", "scikit-learn", "openTSNE", "umap-learn", "genieclust", "NumPy", "SciPy"]
        print(", ".join(f"{package} {version(package)}" for package in packages))
        return
    method = METHODS[name]
    points, settings = np.loadtxt(sys.argv[2], delimiter=","), [int(text) for text in sys.argv[3:]]
    if name.startswith("umap"):
        # The first call compiles for a minute or two, so all rounds of UMAP run in this one process.
        runs = [timed(method, points, settings) for _ in range(4)][1:]
        print(json.dumps({"times": [seconds for seconds, _ in runs], "rows": runs[0][1]}))
    else:
        if name not in ("minisom", "genie", "hdbscan"):
            # Warm up first. The first call loads modules, which would distort the time of a short run.
            method(points[:300], *settings)
        seconds, rows = timed(method, points, settings)
        print(json.dumps({"seconds": seconds, "rows": rows}))


if __name__ == "__main__":
    main()
