"""Usage: threads.py FILE (fit ESTIMATOR SETTINGS | place MAP)

Times `fit` or `transform` by the clock on the wall, and prints the seconds with a hash of the result. SETTINGS is JSON.
"""

import hashlib
import json
import sys
import time
import warnings

import numpy as np
import topodrape

warnings.simplefilter("ignore", topodrape.Note)
file, work, *arguments = sys.argv[1:]
points = np.loadtxt(file, delimiter=",")


def fit(estimator):
    estimator.fit(points)
    return estimator.embedding_ if hasattr(estimator, "embedding_") else estimator.cluster_centers_


def place(estimator):
    return estimator.transform(points)


if work == "fit":
    name, settings = arguments
    run, estimator = fit, getattr(topodrape, name)(scale="none", **json.loads(settings))
else:
    run, estimator = place, topodrape.load(*arguments)

start = time.perf_counter()
result = run(estimator)
seconds = time.perf_counter() - start
print(json.dumps({"seconds": seconds, "hash": hashlib.sha256(result.tobytes()).hexdigest()}))
