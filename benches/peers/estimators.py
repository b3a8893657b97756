"""Usage: estimators.py FILE CLI ROUNDS WITH_PEERS

Times `fit` of our estimators and of their peers in this one process, by the clock on the wall. The command line takes
its turn in every round too, and reports the time of its training alone.
"""

import json
import re
import subprocess
import sys
import time
import warnings

import numpy as np
import topodrape

from python import minisom, opentsne, umap

SIDE = 24
PASSES = 30
#: A contender that has used this much time skips the remaining rounds.
PATIENCE_SECONDS = 20

file, program, rounds, with_peers = sys.argv[1:]
points = np.loadtxt(file, delimiter=",")


def timed(fit):
    def contender():
        start = time.perf_counter()
        rows = fit()
        return time.perf_counter() - start, rows

    return contender


def race(estimator, attribute, peers):
    preset = estimator.fit(points).preset_

    def command_line():
        arguments = [program, "run", preset, "--time", "--file", file]
        done = subprocess.run(arguments, capture_output=True, text=True, check=True)
        result = json.loads(done.stdout)
        return float(re.search(r"Training took (\S+) s", done.stderr)[1]), result.get("embedding") or result["centers"]

    contenders = {"CLI, training alone": command_line, "fit": timed(lambda: getattr(estimator.fit(points), attribute))}
    if with_peers == "1":
        contenders |= {name: timed(fit) for name, fit in peers.items()}
    entries = {name: {"name": name, "times": []} for name in contenders}
    for _ in range(int(rounds)):
        for name, entry in entries.items():
            if sum(entry["times"]) < PATIENCE_SECONDS:
                seconds, rows = contenders[name]()
                entry.update(times=sorted([*entry["times"], seconds]), result=np.asarray(rows).tolist())
    assert entries["fit"]["result"] == entries["CLI, training alone"]["result"], "Python and the CLI disagree."
    return list(entries.values())


warnings.simplefilter("ignore")
if with_peers == "1":
    # The first call compiles, and umap-learn compiles its approximate search only above 4,096 rows.
    umap(points[:5000])
som = topodrape.SOM(rows=SIDE, cols=SIDE, steps=PASSES * len(points), start="random", common_radius=0.1)
races = {
    "SOM": race(som, "cluster_centers_", {"MiniSom": lambda: minisom(points, SIDE, PASSES)}),
    "t-SNE": race(topodrape.TSNE(), "embedding_", {"openTSNE": lambda: opentsne(points)}),
    "UMAP": race(topodrape.UMAP(), "embedding_", {"umap-learn": lambda: umap(points)}),
}
print(json.dumps(races))
