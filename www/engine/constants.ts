// Written from the Rust source by `UPDATE=1 cargo test`.

export const OWN_TABLE = "table";
export const USUAL_ENCODING = "utf-8";
export const PICTURE_ROLES = "1i,2i";
export const PATCH_SIDE = 4;
export const REVEALS_ROWS = "reveal_rows";
export const MOST_PLANES = 100;
export const HEXAGONAL_PITCH = 0.8660254037844386;
export const STOP_KEYS = ["layers", "views", "plate", "cell", "cell_column", "borders", "color", "color_column", "curves", "turn", "tilt"];
export const END_STEP = 1000000000000000;
export const VIEW_LABELS = {
  "map": "Map",
  "stage": "Data space",
  "embedding": "Embedding",
  "curves": "Curves",
  "rule": "Update rule",
  "measures": "Measures",
  "estimate": "Density estimate",
  "truth": "True density",
  "error": "Estimate − truth",
  "surface": "Density surface",
  "radius": "Best common radius",
  "groups": "Groups",
  "clusters": "Group map",
  "plateau": "Clusters against k",
  "umatrix": "U-matrix",
  "hits": "Hit counts",
  "labels": "Labels",
  "planes": "Component planes",
  "rnx": "Neighborhoods kept",
  "heights": "Density on the lattice",
  "true-surface": "True density surface",
  "eyes": "Eye stripes",
  "magnification": "Density of the units",
  "picture": "Picture",
  "shepard": "Shepard plot",
  "spectrum": "Eigenvalues",
  "pull": "Pull against r",
  "plate": "Plate",
};
export const LAYER_LABELS = {
  "density": "Density",
  "contours": "Contours",
  "cells": "Cells",
  "samples": "Samples",
  "clusters": "Groups",
  "kernels": "Kernels",
  "lattice": "Lattice",
  "graph": "Graph",
  "units": "Units",
  "names": "Names",
};
export const CELL_LABELS = {
  "color": "Color",
  "image": "Image",
  "angle": "Angle",
  "bars": "Bars",
  "curve": "Curve",
  "names": "Row names",
  "labels": "Labels",
  "column": "One column",
  "umatrix": "U-matrix",
  "hits": "Hits",
  "density": "Density",
  "groups": "Groups",
};
export const COLOR_LABELS = {
  "groups": "Groups",
  "column": "One column",
  "false": "False neighbors",
  "missing": "Missing neighbors",
};
export const CONTROL_LABELS = {
  "play": "Play buttons",
  "timeline": "Timeline",
  "speed": "Speed",
  "seed": "New seed",
  "layers": "Layer switches",
  "hand": "Samples by hand",
};
