//! The shapes of the SOM's neighborhood. With r the distance on the lattice and u = r² / 2σ², each follows
//! from the Gaussian g = exp(-u):
//!
//! ```text
//! box   Λ = 1 if r ≤ σ, else 0        Mexican hat   Λ = (1 - b u) g
//! ```

use crate::data::Dataset;
use crate::numeric::simd::ln32;
use crate::params::{Values, choices, params};
use wide::f32x4;

choices! {
    pub enum Form {
        Gaussian = "gaussian", "Gaussian";
        Box = "box", "Box";
        MexicanHat = "mexican-hat", "Mexican hat";
    }
}

params! {
    pub struct Params {
        /// The shape of the neighborhood function. A box pulls all units within its width equally. A Mexican
        /// hat pulls near units and pushes farther ones away.
        neighborhood: Form = Word("gaussian") => { label: "Neighborhood shape", symbol: "Λ", live: true }
        /// The strength of the Mexican hat's negative brim. At 1, the hat pushes as much as it pulls.
        inhibition: f64 = Number(0.5) => {
            label: "Inhibition", symbol: "b", limits: (0.0, 1.0), live: true, when: Some(("neighborhood", &["mexican-hat"]))
        }
    }
}

/// This is just under exp(-1/2), so that a unit at a distance of exactly σ is inside the box.
const EDGE_OF_BOX: f32 = 0.606_52;

#[derive(Clone)]
pub struct Profile {
    params: Params,
    /// Units beyond this squared distance from the sample are not pushed. A push grows with the distance, so
    /// a unit that never wins would otherwise fly off.
    squared_reach: f32,
}

impl Profile {
    pub fn new(values: &Values, data: &Dataset) -> Self {
        Self { params: Params::read(values), squared_reach: (4.0 * data.spread * data.spread) as f32 }
    }

    #[inline(always)]
    pub fn is_gaussian(&self) -> bool {
        self.params.neighborhood == Form::Gaussian
    }

    /// Returns the neighborhood weights Λ, for units whose centers are at `squared_distance` from the sample.
    pub fn closeness(&self, gaussian: f32x4, squared_distance: f32x4) -> f32x4 {
        match self.params.neighborhood {
            Form::Gaussian => gaussian,
            Form::Box => gaussian.simd_gt(f32x4::splat(EDGE_OF_BOX)) & f32x4::ONE,
            Form::MexicanHat => {
                let u = -ln32(gaussian.fast_max(f32x4::splat(1e-30)));
                let hat = (1.0 - self.params.inhibition as f32 * u) * gaussian;
                let is_in_reach = squared_distance.simd_lt(f32x4::splat(self.squared_reach));
                is_in_reach.select(hat, hat.fast_max(f32x4::ZERO))
            }
        }
    }
}
