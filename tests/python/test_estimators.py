"""Tests the estimators against the command line, closed forms and scikit-learn."""

import inspect
import json
import pickle
from io import StringIO
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
import topodrape
from scipy.spatial.distance import cdist
from sklearn import decomposition
from sklearn.metrics import adjusted_rand_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from topodrape import LDE, LLE, PCA, SOM, TSNE, KMeans, NeuralGas

pytestmark = pytest.mark.filterwarnings("ignore::topodrape.Note")

CLOUD = np.random.default_rng(0).normal(size=(90, 3)) * [300, 200, 100] + 1000


@pytest.mark.parametrize("name", topodrape.estimators.__all__)
def test_each_method_gives_the_bits_of_the_command_line_and_survives_a_pickle(name, cli, tmp_path):
    kind = getattr(topodrape, name)
    steps = {"steps": 500} if kind().get_params().get("steps", 0) is None else {}
    fitted = kind(random_state=7, **steps).fit(CLOUD)
    np.save(tmp_path / "cloud.npy", CLOUD)
    preset = f"algorithm={kind._method.id}&scale=none&seed=7" + ("&steps=500" if steps else "")
    expected = cli("run", preset, "--file", tmp_path / "cloud.npy")
    copy = pickle.loads(pickle.dumps(kind(random_state=7, **steps).fit(CLOUD)))
    for estimator in (fitted, copy):
        if "embedding" in expected:
            assert estimator.embedding_.tolist() == expected["embedding"]
            assert estimator.transform(CLOUD).tolist() == expected["embedding"]
        else:
            assert estimator.cluster_centers_.tolist() == expected["centers"]
            assert estimator.labels_.tolist() == estimator.predict(CLOUD).tolist() == expected["assignments"]
        assert estimator.measures_ == expected["measures"]


def test_units_and_errors_are_in_the_datas_own_units():
    som = SOM(rows=3, cols=4).fit(CLOUD)
    distances = cdist(CLOUD, som.cluster_centers_)
    assert som.measures_["quantization_error"] == pytest.approx(distances.min(axis=1).mean())
    assert som.lattice_shape_ == (3, 4)
    assert som.transform(CLOUD).tolist() == [list(divmod(unit, 4)) for unit in distances.argmin(axis=1)]


def test_pca_agrees_with_scikit_learn():
    ours, theirs = PCA().fit(CLOUD[:60]), decomposition.PCA(2).fit(CLOUD[:60])
    assert np.abs(ours.transform(CLOUD[60:])) == pytest.approx(np.abs(theirs.transform(CLOUD[60:])))


def test_the_density_integrates_to_one():
    lde = LDE(rows=4, cols=4, steps=3000).fit(CLOUD[:, :2])
    axis, step = np.linspace(-1500, 3500, 126, retstep=True)
    grid = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    assert np.exp(lde.score_samples(grid)).sum() * step**2 == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("estimator", [SOM(), NeuralGas(), TSNE(), TSNE(quantizer="kmeans", units=40)], ids=repr)
def test_the_groups_are_the_blobs(estimator, blobs):
    rows, truth = blobs
    assert adjusted_rand_score(estimator.fit(rows).groups_, truth) == 1
    assert estimator.n_groups_ == 3
    assert any("3" in sentence for sentence in estimator.assessment_)
    assert estimator.set_params(groups=2).fit(rows).n_groups_ == 2


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame({"id": range(90), "class": np.arange(90) % 3, "time": np.arange(90.0), "x": CLOUD[:, 0]}),
        pd.DataFrame({"a b": CLOUD[:, 0], "A_B": CLOUD[:, 1], " a b": CLOUD[:, 2], "": CLOUD[::-1, 0], "unit": 5.0}),
        pd.DataFrame(np.vstack([CLOUD / 1000, [[-9999, 1, 1]], [[1, 1e7, 1]]])),
        pd.DataFrame(cdist(CLOUD[:12], CLOUD[:12])),
        pd.DataFrame(np.vstack([CLOUD, CLOUD.sum(axis=0)])),
        pl.DataFrame({"x": CLOUD[:, 0], "flag": CLOUD[:, 1] > 1000}),
    ],
    ids=["ids and labels", "odd names", "codes", "distances", "a total", "polars"],
)
def test_every_row_and_column_is_learned_as_given(frame):
    rows = np.asarray(frame, dtype=float)
    assert KMeans(units=1).fit(frame).cluster_centers_[0] == pytest.approx(rows.mean(axis=0))
    fitted = pickle.loads(pickle.dumps(KMeans(units=4).fit(frame)))
    assert fitted.predict(frame).tolist() == cdist(rows, fitted.cluster_centers_).argmin(axis=1).tolist()


def test_an_estimator_works_in_a_pipeline_with_frames():
    frame = pd.DataFrame(CLOUD, columns=["a", "b", "c"])
    positions = make_pipeline(StandardScaler(), SOM(steps=500)).set_output(transform="pandas").fit_transform(frame)
    assert list(positions.columns) == ["som0", "som1"]


def test_parameters_reach_the_core():
    assert "&neighborhood=box" in SOM(neighborhood="box", steps=np.int64(50)).fit(CLOUD).preset_
    assert (
        "&vq_steps=7" in LLE(quantizer="kmeans", units=30, join=True, quantizer_params={"steps": 7}).fit(CLOUD).preset_
    )
    typed = topodrape.OwnRule(pull_formula="0 * rate + 0", steps=50, start="pca").fit(CLOUD)
    assert typed.cluster_centers_ == pytest.approx(
        SOM(rate=1e-6, steps=1, start="pca").fit(CLOUD).cluster_centers_, abs=0.01
    )
    seeds = {SOM(random_state=None, steps=1).fit(CLOUD).preset_ for _ in range(3)}
    assert len(seeds) > 1
    assert inspect.signature(SOM).parameters["rate"].default == 0.1
    assert "rate : float, default=0.1" in SOM.__doc__
    with pytest.raises(TypeError, match="no parameter 'sigma'"):
        SOM(sigma=1)


def test_a_saved_map_goes_to_the_command_line_and_back(cli, tmp_path):
    frame = pd.DataFrame(CLOUD, columns=["a", "b", "c"])
    som = SOM(rows=3, cols=3, scale="standard", random_state=4).fit(frame)
    frame.to_csv(tmp_path / "rows.csv", index=False)
    for table in (True, False):
        som.save(tmp_path / "map.json", table=table)
        placed = pd.read_csv(StringIO(cli("place", tmp_path / "map.json", tmp_path / "rows.csv", as_json=False)))
        loaded = topodrape.load(tmp_path / "map.json")
        assert placed["unit"].tolist() == loaded.predict(frame).tolist() == som.labels_.tolist()
        assert (type(loaded), loaded.rows, loaded.scale, loaded.random_state) == (SOM, 3, "standard", 4)
    pickle.loads(pickle.dumps(loaded)).save(tmp_path / "again.json")
    assert '"table":null' in (tmp_path / "again.json").read_text()
    assert loaded.fit(frame).cluster_centers_.tolist() == som.cluster_centers_.tolist()


def test_the_maps_of_earlier_releases_open():
    files = [it for it in (Path(__file__).parents[1] / "fixtures").glob("v*/**/*.json") if is_saved_map(it)]
    assert len(files) > 30
    for file in files:
        stored = json.loads(file.read_text(encoding="utf-8"))
        loaded = topodrape.load(file)
        assert loaded.n_steps_ == stored["step"], file
        if stored.get("centers"):
            assert loaded.cluster_centers_.tolist() == stored["centers"], file


def is_saved_map(path):
    return "topodrape-map" in path.read_text(encoding="utf-8")[:100]
