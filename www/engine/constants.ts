// Written from the Rust source by `UPDATE=1 cargo test`.

export const OWN_TABLE = "table";
export const USUAL_ENCODING = "utf-8";
export const WORKBOOK = "xlsx";
export const MOST_PLANES = 100;
export const HEXAGONAL_PITCH = 0.8660254037844386;
export const VIEW_LABELS = {
  stage: "Data space",
  embedding: "Embedding",
  curves: "Curves",
  rule: "Update rule",
  measures: "Measures",
  estimate: "Density estimate",
  truth: "True density",
  error: "Estimate − truth",
  surface: "Density surface",
  radius: "Best common radius",
  groups: "Groups",
  clusters: "Cluster map",
  plateau: "Clusters against k",
  umatrix: "U-matrix",
  hits: "Hit counts",
  labels: "Labels",
  planes: "Component planes",
  rnx: "Neighborhoods kept",
};
export const LAYER_LABELS = {
  density: "Density",
  contours: "Contours",
  cells: "Cells",
  samples: "Samples",
  clusters: "Clusters",
  kernels: "Kernels",
  lattice: "Lattice",
  graph: "Graph",
  units: "Units",
};
export const CONTROL_LABELS = {
  play: "Play buttons",
  timeline: "Timeline",
  speed: "Speed",
  seed: "New seed",
  layers: "Layer switches",
};
