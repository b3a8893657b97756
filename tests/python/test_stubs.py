"""Writes the type stubs of the estimators from the catalog, and checks that the file is current."""

import json
import os
import textwrap
from pathlib import Path

from topodrape._catalog import METHODS
from topodrape._families import FAMILIES

STUBS = Path(__file__).parents[2] / "python/topodrape/estimators.pyi"
HEAD = """# Written from the catalog by `UPDATE=1 npm run test:python`.

from typing import Any, Literal

from numpy.random import RandomState

from ._families import Embedding, LatticeMap, Quantizer
"""


def literal(value):
    return json.dumps(value) if isinstance(value, str) else repr(value)


def stub_of(method):
    docstring = textwrap.indent(method.docstring.replace("\\", "\\\\"), "    ").lstrip()
    parameters = "".join(f"        {it.name}: {it.annotation} = {literal(it.default)},\n" for it in method.parameters)
    return (
        f'\nclass {method.class_name}({FAMILIES[method.learns].__name__}):\n    """{docstring}\n    """\n\n'
        f"    def __init__(\n        self,\n        *,\n{parameters}    ) -> None: ...\n"
    )


def test_the_stubs_are_current():
    names = "".join(f'    "{name}",\n' for name in sorted(method.class_name for method in METHODS))
    expected = f"{HEAD}\n__all__ = [\n{names}]\n" + "".join(map(stub_of, METHODS))
    if os.environ.get("UPDATE"):
        STUBS.write_text(expected, encoding="utf-8")
    assert STUBS.read_text(encoding="utf-8") == expected, "Run: UPDATE=1 npm run test:python"
