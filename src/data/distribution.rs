//! Probability distributions that a method can draw any number of samples from.

use crate::numeric::random::Stream;

/// What is known of a sample besides its position.
#[derive(Clone, Copy, Default)]
pub struct Tag {
    pub class: Option<usize>,
    /// The sample's true coordinates on the unrolled manifold.
    pub sheet: Option<[f64; 2]>,
}

impl Tag {
    pub fn class(class: usize) -> Self {
        Self { class: Some(class), sheet: None }
    }

    pub fn sheet(along: f64, across: f64) -> Self {
        Self { class: None, sheet: Some([along, across]) }
    }
}

/// A batch of samples, stored one after another, with their tags if they have any.
#[derive(Clone, Default)]
pub struct Draws {
    pub values: Vec<f64>,
    pub classes: Vec<usize>,
    pub sheet: Vec<f64>,
}

impl Draws {
    pub fn clear(&mut self) {
        self.values.clear();
        self.classes.clear();
        self.sheet.clear();
    }
}

pub trait Distribution {
    /// The bounding box to display: the low and high end of each axis.
    fn bounds(&self) -> &'static [[f64; 2]];

    fn draw(&self, random: &mut Stream, point: &mut [f64]) -> Tag;

    fn names(&self) -> &'static [&'static str] {
        &["x", "y", "z"][..self.bounds().len()]
    }

    /// The true density of a distribution on a line, where it is known.
    fn line_density(&self, _x: f64) -> Option<f64> {
        None
    }

    /// The two columns that hold an orientation, as the cosine and sine of its doubled angle.
    fn orientation_columns(&self) -> Option<[usize; 2]> {
        None
    }

    /// The true density of a distribution in the plane, where it is known.
    fn density(&self, _x: f64, _y: f64) -> Option<f64> {
        None
    }

    fn class_names(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether the tags' sheet coordinates measure true distances along the manifold.
    fn sheet_is_flat(&self) -> bool {
        false
    }

    fn moves(&self) -> bool {
        false
    }

    fn follows_pointer(&self) -> bool {
        false
    }

    /// Moves a drawn point to where the distribution is at `step`.
    fn carry(&self, _step: u64, _pointer: [f64; 2], _point: &mut [f64]) {}

    /// Replaces the contents of `draws` with `count` new samples. A whole batch costs only one dynamic
    /// dispatch.
    fn fill(&self, random: &mut Stream, count: usize, draws: &mut Draws) {
        let dims = self.bounds().len();
        draws.clear();
        draws.values.resize(count * dims, 0.0);
        for point in draws.values.chunks_exact_mut(dims) {
            let tag = self.draw(random, point);
            draws.classes.extend(tag.class);
            draws.sheet.extend(tag.sheet.into_iter().flatten());
        }
    }
}
