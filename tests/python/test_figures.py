import base64
import gzip
import json
import re
import sys
from datetime import date
from html.parser import HTMLParser
from types import SimpleNamespace

import numpy as np
import pandas as pd
import polars as pl
import pytest
import topodrape
from topodrape import Figure
from topodrape._classes import CLASSES
from topodrape._keys import keys_of
from topodrape._native import Model
from topodrape._outputs import Outputs
from topodrape._plain import Payload, plain_form

ANIMALS = ["ant", "bee", "cat", "dog", "eel", "fox"]
KINDS = ["small", "small", "big", "big", None, "big"]


def html_of(figure):
    return figure._repr_mimebundle_()["text/html"]


def table_of(figure):
    """Unpacks the table that the figure's HTML carries."""
    _, packed = re.findall(r'receive\("\w+", "([^"]*)"\)', html_of(figure))
    line, _, numbers = gzip.decompress(base64.b64decode(packed)).partition(b"\n")
    header = json.loads(line)
    return SimpleNamespace(**header, values=np.frombuffer(numbers, "<f8").reshape(-1, header.get("columns", 1)))


def test_keywords_replace_the_keys_of_a_preset_or_a_link():
    figure = Figure("https://example.org/#algorithm=som&rows=3&cols=4", "ring", rows=5, cols=None, title="A & B")
    assert figure.preset == "algorithm=som&data=ring&rows=5&title=A%20%26%20B"
    assert Figure(views=["map", "hits"], autoplay=False).preset == "views=map,hits&autoplay=no"


@pytest.mark.parametrize("layout", [np.asarray, np.asfortranarray, np.ndarray.tolist, np.ma.masked_invalid])
def test_an_array_keeps_its_bits_and_its_gaps(layout):
    rows = np.array([[0.1, np.nan], [1 / 3, -1e-90], [3, 4]])
    table = table_of(Figure(data=layout(rows), labels=[1.0, np.nan, 2.5]))
    np.testing.assert_array_equal(table.values, rows)
    assert (table.names, table.labels, table.row_names) == ([], ["1", "", "2.5"], [])


@pytest.mark.parametrize("library", [pd, pl])
def test_a_frame_brings_its_names_and_labels_and_says_what_is_left_out(library):
    columns = {"name": ANIMALS, "legs": [6, 6, 4, 4, None, 4], "size": KINDS, "flies": [False, True] + [False] * 4}
    frame = library.DataFrame({**columns, "seen": [date(2020, 1, day + 1) for day in range(6)]})
    with pytest.warns(topodrape.Note, match="Left out of the figure: 'seen'[.]") as caught:
        table = table_of(Figure(data=frame))
    assert caught[0].filename == __file__
    np.testing.assert_array_equal(table.values.T, [[6, 6, 4, 4, np.nan, 4], [0, 1, 0, 0, 0, 0]])
    assert (table.names, table.row_names) == (["legs", "flies"], ANIMALS)
    assert table.labels == ["small", "small", "big", "big", "", "big"]


@pytest.mark.parametrize("library", [pd, pl])
def test_labels_can_name_a_column_of_numbers(library):
    table = table_of(Figure(data=library.DataFrame({"x": [0.5, 1.5, 2.5], "code": [7, 7, 8]}), labels="code"))
    assert (table.names, table.labels) == (["x"], ["7", "7", "8"])


def test_the_types_and_the_index_of_pandas():
    frame = pd.DataFrame({"x": pd.array([1, None, 3], "Int64"), "kind": pd.Categorical([1, 2, 1])}, ANIMALS[:3])
    table = table_of(Figure(data=frame))
    np.testing.assert_array_equal(table.values[:, 0], [1, np.nan, 3])
    assert (table.labels, table.row_names) == (["1", "2", "1"], ANIMALS[:3])
    filtered = table_of(Figure(data=pd.DataFrame(np.eye(4)).iloc[[3, 0, 1]]))
    assert (filtered.names, filtered.row_names) == ([], [])


def test_labels_that_all_differ_name_the_rows():
    table = table_of(Figure(data=np.eye(6), labels=ANIMALS))
    assert (table.labels, table.row_names) == ([], ANIMALS)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"data": np.zeros((2, 2, 2))}, "shape is"),
        ({"data": []}, "shape is"),
        ({"data": [[1, 2], [3]]}, "array of numbers"),
        ({"data": [["a", "b"]]}, "array of numbers"),
        ({"data": np.eye(2) * 1j}, "array of numbers"),
        ({"data": pl.DataFrame({"x": [1]}).lazy()}, "This LazyFrame"),
        ({"data": np.zeros((1, 2001))}, "2,000 columns"),
        ({"data": pd.DataFrame({"name": ANIMALS})}, "no column of numbers"),
        ({"data": np.eye(3), "labels": [1, 2]}, "each of the 3 rows"),
        ({"data": np.zeros(1001), "labels": np.arange(1001)}, "at most 1,000"),
        ({"data": pd.DataFrame({"x": [1]}), "labels": "y"}, "does not have"),
        ({"data": "iris", "labels": [1]}, "array or a frame"),
    ],
)
def test_bad_data_is_refused_at_once(arguments, message):
    with pytest.raises(ValueError, match=message):
        Figure(**arguments)


def test_an_unknown_key_or_value_is_refused_at_once():
    with pytest.raises(ValueError, match="algorithm cannot be"):
        Figure("algorithm=nothing")
    figure = Figure("algorithm=som", [[1, 2], [3, 4]])
    with pytest.raises(ValueError, match="not a key"):
        figure.preset = "algorithm=som&sigma=2"
    assert figure.preset == "algorithm=som"


def test_the_users_text_stays_text():
    text = '"></script><img src=x>'
    figure = Figure(f"title={text}", pd.DataFrame({text: [1, 2]}), [text, "b"])
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes).get("preset")))
    parser.feed(html_of(figure))
    assert tags == [("div", None), ("topodrape-figure-output", f"title={text}"), ("script", None)]
    assert table_of(figure).names == [text]


def test_python_observes_what_the_page_reports_and_a_new_preset_clears_it():
    figure, seen = Figure("algorithm=som"), []
    figure.observe(lambda change: seen.append(change.new), "selection")
    assert (figure.step, figure.result, figure.selection) == (0, None, [])
    figure.widget.set_state({"step": 9, "selection": [1, 4], "result": {"step": 9}})
    assert (figure.step, figure.result, figure.selection) == (9, {"step": 9}, [1, 4])
    figure.preset = "algorithm=gng"
    assert (figure.step, figure.result, seen) == (0, None, [[1, 4], []])
    with pytest.raises(ValueError, match="Use one of"):
        figure.observe(print, "selected")


def test_without_anywidget_the_figure_shows_and_reading_back_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    figure = Figure("algorithm=som", np.eye(3))
    assert table_of(figure).columns == 3
    with pytest.raises(ImportError, match=r"topodrape\[notebook\]"):
        _ = figure.selection


class Notebook:
    """Stands in for IPython's shell, and keeps each cell's outputs as a notebook does."""

    def __init__(self):
        self.cells, self.hooks = {}, {}
        self.events = SimpleNamespace(register=self.hooks.__setitem__)
        self.display_pub = self
        self.outputs = Outputs(self)

    def publish(self, data, transient, update):
        shown = [self.cells[self.parent_header["metadata"]["cellId"]]] if not update else self.cells.values()
        for cell in shown:
            if not update or transient["display_id"] in cell:
                cell[transient["display_id"]] = data["text/html"]

    def run(self, cell, table=None, deleted=()):
        self.parent_header = {"metadata": {"cellId": cell, "deletedCells": deleted}}
        self.cells = {name: it for name, it in self.cells.items() if name not in deleted} | {cell: {}}
        self.hooks["pre_run_cell"](None)
        if table:
            self.outputs.show(f"figure in {cell}", plain_form("", Payload(table, b"rows")))
        self.hooks["post_run_cell"](None)

    def carriers(self, payload):
        return [name for name, cell in self.cells.items() for it in cell.values() if f'receive("{payload}"' in it]


def test_a_notebook_holds_the_program_and_each_table_once_whatever_happens_to_its_cells():
    notebook = Notebook()
    for cell, table in [("a", "iris"), ("b", "wine"), ("c", "iris"), ("d", "iris"), ("a", "iris")]:
        notebook.run(cell, table)
    assert [notebook.carriers(it) for it in ("program", "iris", "wine")] == [["a"], ["a"], ["b"]]
    notebook.run("a")
    assert [notebook.carriers(it) for it in ("program", "iris")] == [["b"], ["c"]]
    notebook.run("e", deleted=["b"])
    assert [notebook.carriers(it) for it in ("program", "wine")] == [["c"], []]
    del notebook.cells["c"]
    notebook.outputs.forget_figures(["figure in c"])
    assert [notebook.carriers(it) for it in ("program", "iris")] == [["d"], ["d"]]
    notebook.run("f", "iris")
    assert [notebook.carriers(it) for it in ("program", "iris")] == [["f"], ["f"]]


@pytest.mark.filterwarnings("ignore::topodrape.Note")
@pytest.mark.parametrize("method", sorted(set(CLASSES) - {"kernel-kohonen"}))
def test_a_labeled_figure_has_the_preset_and_the_rows_that_give_the_fit_again(method):
    rows = np.random.default_rng(0).normal(size=(40, 3))
    estimator = CLASSES[method]()
    short = {"steps": 20, "rows": 3, "cols": 3, "units": 4}
    estimator.set_params(**{key: it for key, it in short.items() if key in estimator.get_params()}).fit(rows)
    figure = estimator.figure(labels=np.arange(40) % 3)
    table = table_of(figure)
    with_labels = np.column_stack([table.values, np.array(table.labels, dtype=float)])
    again = Model.train(figure.preset, with_labels.tobytes(), 4, [], None)
    assert (again.centers(), again.embedding()) == (estimator._model.centers(), estimator._model.embedding())


@pytest.mark.filterwarnings("ignore::topodrape.Note")
def test_labels_are_refused_where_they_would_change_the_training(blobs):
    with pytest.raises(ValueError, match="would learn from the labels"):
        topodrape.KernelKohonenMap(steps=20).fit(blobs[0]).figure(labels=blobs[1])


def test_a_loaded_map_replays_only_with_its_table(blobs, tmp_path):
    frame = pd.DataFrame(blobs[0], columns=["a", 'the "b"', "# c", "4"])
    som = topodrape.SOM(rows=2, cols=2, steps=100).fit(frame)
    som.save(tmp_path / "with.json")
    som.save(tmp_path / "without.json", table=False)
    figure = topodrape.load(tmp_path / "with.json").figure(views="umatrix")
    assert keys_of(figure.preset) == {**keys_of(som.preset_), "views": "umatrix"}
    assert table_of(figure).names == list(frame.columns)
    np.testing.assert_array_equal(table_of(figure).values, blobs[0])
    with pytest.raises(ValueError, match="saved without its table"):
        topodrape.load(tmp_path / "without.json").figure()


def test_a_map_from_a_file_replays_on_the_text_of_that_file(cli, tmp_path):
    text = "x;y;kind\n" + "".join(f"{at % 7},5;{at * at % 11};{'ab'[at % 2]}\n" for at in range(20))
    (tmp_path / "rows.csv").write_text(text)
    cli("run", "algorithm=som&rows=2&cols=2&steps=50", "--file", tmp_path / "rows.csv", "--save", tmp_path / "map.json")
    with pytest.warns(topodrape.Note, match="decimal commas"):
        loaded = topodrape.load(tmp_path / "map.json")
    assert table_of(loaded.figure()).text == text
    with pytest.raises(ValueError, match="labels of its own"):
        loaded.figure(labels=range(20))
