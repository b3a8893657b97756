//! How a figure shows its run. These keys never affect a result, and links leave their defaults out.

use crate::params::{Choice, Kind, choices, params};

macro_rules! several {
    ($($id:literal $label:literal),* $(,)?) => {
        Kind::Several(&[Choice { id: "auto", label: "Automatic" }, Choice { id: "none", label: "None" }, $(Choice { id: $id, label: $label }),*])
    };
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
        /// What the stage draws.
        layers: String = Word("auto") => {
            label: "Layers",
            kind: several!["density" "Density", "contours" "Contours", "cells" "Cells", "samples" "Samples",
                "clusters" "Clusters", "kernels" "Kernels", "lattice" "Lattice", "graph" "Graph", "units" "Units"]
        }
        /// The views that a figure shows. The first is the large one.
        views: String = Word("auto") => {
            label: "Views",
            kind: several!["stage" "Stage", "embedding" "Embedding", "curves" "Curves", "rule" "Rule",
                "measures" "Measures", "estimate" "Estimated density", "truth" "True density", "error" "Density error", "surface" "Density surface",
                "radius" "Best common radius", "clusters" "Cluster map", "plateau" "Clusters against k", "umatrix" "U-matrix",
                "hits" "Hit counts", "labels" "Labels", "planes" "Component planes", "rnx" "Neighborhoods kept"]
        }
        /// The controls that an embedded figure shows.
        controls: String = Word("auto") => {
            label: "Controls",
            kind: several!["play" "Play and step", "timeline" "Timeline", "speed" "Speed", "seed" "New seed", "layers" "Layer switches"]
        }
        /// The keys of the parameters that an embedded figure offers, joined by commas.
        sliders: String = Word("") => { label: "Parameters", limits: (0.0, 300.0) }
        /// Whether the run starts by itself.
        autoplay: bool = Word("yes") => { label: "Autoplay" }
        /// Steps per second. 0 paces a run to last about 15 seconds, starting slowly.
        speed: f64 = Number(0.0) => { label: "Speed", limits: (0.0, 1e9) }
        /// The step at which the figure opens, paused. 0 opens at the start.
        at: u64 = Number(0.0) => { label: "Opening step", limits: (0.0, 1e15) }
        /// Light or dark colors.
        theme: Theme = Word("auto") => { label: "Theme" }
    }
}
