"""Tests how training treats the interpreter: the GIL, Ctrl-C, threads, warnings and errors."""

import _thread
import multiprocessing
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn.exceptions import NotFittedError
from topodrape import LLE, SOM, BatchMap, Note, ResultWarning, _native

ROWS = np.random.default_rng(0).uniform(size=(200, 3))


def test_another_thread_runs_during_training_and_ctrl_c_stops_it():
    som = SOM(steps=100).fit(ROWS)
    # The timer's thread needs the GIL. Without the interrupt, this fit would take hours.
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        som.set_params(rows=100, cols=100, steps=1_000_000_000).fit(ROWS)
    with pytest.raises(NotFittedError):
        som.predict(ROWS)


def test_a_map_can_be_made_used_and_freed_on_different_threads():
    with ThreadPoolExecutor(4) as pool:
        som = pool.submit(SOM(steps=500).fit, ROWS).result()
        predictions = list(pool.map(som.predict, [ROWS] * 8))
    assert all(it.tolist() == som.labels_.tolist() for it in predictions)


def test_progress_is_shown_only_when_asked(capsys):
    SOM(steps=2000).fit(ROWS)
    assert capsys.readouterr() == ("", "")
    SOM(steps=2000, verbose=True).fit(ROWS)
    assert "Step 2,000 of 2,000." in capsys.readouterr().err


@pytest.mark.filterwarnings("error")
def test_plain_data_gives_no_warning():
    SOM(steps=2000).fit(ROWS).predict(ROWS)


def test_notes_are_warnings_at_the_callers_line(blobs):
    with pytest.warns(Note, match="pieces") as caught:
        LLE(join=True).fit(blobs[0])
    assert caught[0].filename == __file__
    with pytest.warns(ResultWarning, match="1 of 1 row is unusual") as caught:
        SOM(steps=500).fit(ROWS).transform([[50, 50, 50]])
    assert caught[0].filename == __file__


def test_refusals_are_value_errors_that_name_the_fix(blobs):
    with pytest.raises(ValueError, match="join=yes"):
        LLE().fit(blobs[0])
    with pytest.raises(ValueError, match="rate cannot be"):
        SOM(rate=7).fit(ROWS)
    with pytest.raises(ValueError, match="lattice cannot be"):
        SOM(lattice="ring&steps=1#").fit(ROWS)
    with pytest.raises(ValueError, match="map"):
        _native.Model("{}")


def test_a_panic_is_an_ordinary_exception():
    with pytest.raises(RuntimeError, match="a test asked for this panic"):
        _native.panic_for_tests()


def batch_map_positions(seed):
    rows = np.random.default_rng(seed).normal(size=(3000, 30))
    return BatchMap(rows=16, cols=16, steps=2).fit(rows).transform(rows).tolist()


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="the system cannot fork")
def test_a_forked_process_trains_although_it_has_lost_its_parents_threads():
    in_parent = batch_map_positions(1)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(batch_map_positions, [1]).get(timeout=60) == in_parent
