import json
import os
import subprocess
from pathlib import Path

import pytest

# scikit-learn skips its check of the array API unless this is set before SciPy is imported.
os.environ["SCIPY_ARRAY_API"] = "1"

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def cli():
    """Runs the command line that `cargo test` last built, and returns what it prints."""
    program = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug/topodrape"

    def run(*arguments, as_json=True):
        printed = subprocess.run([program, *map(str, arguments)], check=True, capture_output=True, text=True).stdout
        return json.loads(printed) if as_json else printed

    return run


@pytest.fixture(scope="session")
def blobs():
    """Three separate blobs in four columns, and the blob of each row."""
    from sklearn.datasets import make_blobs

    return make_blobs(150, centers=[[0, 0, 0, 0], [10, 0, 5, 0], [0, 10, 0, 5]], random_state=0)
