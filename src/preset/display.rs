//! The keys that control how a figure shows its run. They never affect a result, and links omit them when
//! they have their default values.

use super::text::COMPARED_PREFIXES;
use crate::error::{Error, Result, quoted};
use crate::params::{Choice, Kind, choices, params};

macro_rules! several {
    ($($id:literal $label:literal),* $(,)?) => {
        &[Choice { id: "auto", label: "Automatic" }, Choice { id: "none", label: "None" }, $(Choice { id: $id, label: $label }),*]
    };
}

pub const LAYERS: &[Choice] = several!["density" "Density", "contours" "Contours", "cells" "Cells",
    "samples" "Samples", "clusters" "Groups", "kernels" "Kernels", "lattice" "Lattice", "graph" "Graph",
    "units" "Units", "names" "Names"];

pub const VIEWS: &[Choice] = several!["map" "Map", "stage" "Data space", "embedding" "Embedding", "curves" "Curves",
    "rule" "Update rule", "measures" "Measures", "estimate" "Density estimate", "truth" "True density",
    "error" "Estimate − truth", "surface" "Density surface", "radius" "Best common radius",
    "groups" "Groups", "clusters" "Group map", "plateau" "Clusters against k", "umatrix" "U-matrix", "hits" "Hit counts",
    "labels" "Labels", "planes" "Component planes", "rnx" "Neighborhoods kept",
    "heights" "Density on the lattice", "true-surface" "True density surface", "eyes" "Eye stripes",
    "magnification" "Density of the units", "picture" "Picture", "shepard" "Shepard plot",
    "spectrum" "Eigenvalues", "pull" "Pull against r", "plate" "Plate"];

pub const CONTROLS: &[Choice] = several!["play" "Play buttons", "timeline" "Timeline", "speed" "Speed",
    "seed" "New seed", "layers" "Layer switches", "hand" "Samples by hand"];

pub const CELLS: &[Choice] = several!["color" "Color", "image" "Image", "angle" "Angle", "bars" "Bars", "curve" "Curve",
    "names" "Row names", "labels" "Labels", "column" "One column", "umatrix" "U-matrix", "hits" "Hits",
    "density" "Density", "groups" "Groups"];

pub const COLORS: &[Choice] = &[
    Choice { id: "auto", label: "Automatic" },
    Choice { id: "groups", label: "Groups" },
    Choice { id: "column", label: "One column" },
    Choice { id: "false", label: "False neighbors" },
    Choice { id: "missing", label: "Missing neighbors" },
];

const MOST_PANELS: usize = 12;

fn check_plate(key: &str, text: &str) -> Result<()> {
    let is_panel = |panel: &str| {
        let id = COMPARED_PREFIXES.iter().find_map(|prefix| panel.strip_prefix(prefix)).unwrap_or(panel);
        VIEWS.iter().any(|view| view.id == id) && !["auto", "none", "rule", "plate"].contains(&id)
    };
    if text.is_empty() || (text.split(',').all(is_panel) && text.split(',').count() <= MOST_PANELS) {
        return Ok(());
    }
    let form = format!("up to {MOST_PANELS} drawn views, as in plate=truth,estimate,b.estimate");
    Err(Error::at(key, format!("{key} cannot be {}. Use {form}.", quoted(text))))
}

choices! {
    pub enum Borders {
        Auto = "auto", "For tables";
        Yes = "yes", "Yes";
        No = "no", "No";
    }
}

choices! {
    pub enum Theme {
        Auto = "auto", "Follow the system";
        Light = "light", "Light";
        Dark = "dark", "Dark";
    }
}

params! {
    #[allow(dead_code, reason = "the page reads these; the core only checks them")]
    pub struct Display {
        /// The layers that are drawn in the plot of the data space.
        layers: String = Word("auto") => { label: "Layers", kind: Kind::Several(LAYERS) }
        /// The views that a figure shows. The first view is drawn large.
        views: String = Word("auto") => { label: "Views", kind: Kind::Several(VIEWS) }
        /// The views to show as lettered panels in the view `plate`, separated by commas. A prefix selects a
        /// compared run, as in `b.estimate`.
        plate: String = Word("") => { label: "Plate", limits: (0.0, 300.0), check: check_plate }
        /// What each cell of the map view shows about its unit.
        cell: String = Word("auto") => { label: "Cells show", kind: Kind::Choice(CELLS) }
        /// The feature that a cell shows, counted from 1. A color also uses the next two features, and an
        /// angle uses the next one. 0 chooses automatically. For `cell=column`, the count goes on through the
        /// table's other columns.
        cell_column: usize = Number(0.0) => { label: "Column", limits: (0.0, 100_000.0) }
        /// Whether the map draws the borders between groups.
        borders: Borders = Word("auto") => { label: "Group borders" }
        /// The quantity that colors the points of an embedding.
        color: String = Word("auto") => { label: "Color", kind: Kind::Choice(COLORS) }
        /// The column that colors the points with `color=column`. The count starts at 1, and goes through the
        /// features and then through the table's other columns.
        color_column: usize = Number(1.0) => { label: "Color column", limits: (1.0, 100_000.0) }
        /// The measures to plot in the Curves view, by their names in the result and separated by commas. If
        /// the list is empty, the view shows as many as fit.
        curves: String = Word("") => { label: "Curves", limits: (0.0, 300.0) }
        /// The rotation of a 3-D view about its vertical axis, in degrees.
        turn: f64 = Number(20.0) => { label: "Turn", limits: (-180.0, 180.0) }
        /// The angle above the ground from which a 3-D view is seen, in degrees.
        tilt: f64 = Number(66.0) => { label: "Tilt", limits: (-90.0, 90.0) }
        /// Whether views show their legends and axes.
        legend: bool = Word("yes") => { label: "Legend" }
        /// The controls that an embedded figure shows.
        controls: String = Word("auto") => { label: "Controls", kind: Kind::Several(CONTROLS) }
        /// The keys of the parameters that readers of an embedded figure can change, separated by commas.
        sliders: String = Word("") => { label: "Parameters", limits: (0.0, 300.0), lists_keys: true }
        /// Whether the run starts playing automatically.
        autoplay: bool = Word("yes") => { label: "Autoplay" }
        /// The playback speed in steps per second. With 0, a run starts slowly and lasts about 15 seconds,
        /// except that a large table runs at full speed.
        speed: f64 = Number(0.0) => { label: "Speed", limits: (0.0, 1e9), carry: Carry::Always }
        /// The step at which the figure opens, paused. 0 opens at the start.
        at: u64 = Number(0.0) => { label: "Opening step", limits: (0.0, 1e15), carry: Carry::Never }
        /// Whether the figure uses light or dark colors.
        theme: Theme = Word("auto") => { label: "Theme", carry: Carry::Always }
    }
}
