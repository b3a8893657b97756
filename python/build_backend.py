"""The build backend: maturin, after Node has built the script that shows a figure in a notebook."""

import subprocess
from typing import Any

import maturin
from maturin import (
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_wheel",
]


def build_scripts() -> None:
    try:
        subprocess.run(["node", "scripts/tasks.js", "build:notebook"], check=True)
    except FileNotFoundError:
        raise SystemExit("Building Topodrape from its source needs Node and Rust. A wheel needs neither.") from None


def build_wheel(wheel_directory: str, config_settings: Any = None, metadata_directory: str | None = None) -> str:
    build_scripts()
    return str(maturin.build_wheel(wheel_directory, config_settings, metadata_directory))


def build_editable(wheel_directory: str, config_settings: Any = None, metadata_directory: str | None = None) -> str:
    build_scripts()
    return str(maturin.build_editable(wheel_directory, config_settings, metadata_directory))
