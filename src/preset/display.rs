//! How a figure shows its run. These keys never affect a result, and links leave their defaults out.

use crate::params::{Choice, Kind, choices, params};

macro_rules! several {
    ($($id:literal $label:literal),* $(,)?) => {
        &[Choice { id: "auto", label: "Automatic" }, Choice { id: "none", label: "None" }, $(Choice { id: $id, label: $label }),*]
    };
}

pub const LAYERS: &[Choice] = several!["density" "Density", "contours" "Contours", "cells" "Cells",
    "samples" "Samples", "clusters" "Clusters", "kernels" "Kernels", "lattice" "Lattice", "graph" "Graph",
    "units" "Units"];

pub const VIEWS: &[Choice] = several!["stage" "Data space", "embedding" "Embedding", "curves" "Curves",
    "rule" "Update rule", "measures" "Measures", "estimate" "Density estimate", "truth" "True density",
    "error" "Estimate − truth", "surface" "Density surface", "radius" "Best common radius",
    "groups" "Groups", "clusters" "Cluster map", "plateau" "Clusters against k", "umatrix" "U-matrix", "hits" "Hit counts",
    "labels" "Labels", "planes" "Component planes", "rnx" "Neighborhoods kept"];

pub const CONTROLS: &[Choice] = several!["play" "Play buttons", "timeline" "Timeline", "speed" "Speed",
    "seed" "New seed", "layers" "Layer switches"];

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
        /// What the stage draws.
        layers: String = Word("auto") => { label: "Layers", kind: Kind::Several(LAYERS) }
        /// The views that a figure shows. The first is the large one.
        views: String = Word("auto") => { label: "Views", kind: Kind::Several(VIEWS) }
        /// The measures that Curves shows, by their names in the result, joined by commas. Without any, as many as fit.
        curves: String = Word("") => { label: "Curves", limits: (0.0, 300.0) }
        /// How far a view in three dimensions is turned about its upright axis, in degrees.
        turn: f64 = Number(20.0) => { label: "Turn", limits: (-180.0, 180.0) }
        /// How far above the ground a view in three dimensions is seen from, in degrees.
        tilt: f64 = Number(66.0) => { label: "Tilt", limits: (-90.0, 90.0) }
        /// The controls that an embedded figure shows.
        controls: String = Word("auto") => { label: "Controls", kind: Kind::Several(CONTROLS) }
        /// The keys of the parameters that an embedded figure offers, joined by commas.
        sliders: String = Word("") => { label: "Parameters", limits: (0.0, 300.0), lists_keys: true }
        /// Whether the run starts by itself.
        autoplay: bool = Word("yes") => { label: "Autoplay" }
        /// Steps per second. 0 paces a run to last about 15 seconds, starting slowly.
        speed: f64 = Number(0.0) => { label: "Speed", limits: (0.0, 1e9), carry: Carry::Always }
        /// The step at which the figure opens, paused. 0 opens at the start.
        at: u64 = Number(0.0) => { label: "Opening step", limits: (0.0, 1e15), carry: Carry::Never }
        /// Light or dark colors.
        theme: Theme = Word("auto") => { label: "Theme", carry: Carry::Always }
    }
}
