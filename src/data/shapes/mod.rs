//! The built-in distributions.

pub mod labeled;
pub mod moving;
pub mod painting;
pub mod plane;
pub mod space;

const UNIT_SQUARE: &[[f64; 2]] = &[[0.0, 1.0]; 2];

fn polar(center: [f64; 2], radius: f64, angle: f64) -> [f64; 2] {
    let (sin, cos) = libm::sincos(angle);
    [center[0] + radius * cos, center[1] + radius * sin]
}

/// The density of a round Gaussian in the plane.
fn gaussian(center: [f64; 2], deviation: f64, x: f64, y: f64) -> f64 {
    let dx = (x - center[0]) / deviation;
    let dy = (y - center[1]) / deviation;
    libm::exp(-0.5 * (dx * dx + dy * dy)) / (std::f64::consts::TAU * deviation * deviation)
}

fn numbered(name: &str, count: usize) -> Vec<String> {
    (1..=count).map(|number| format!("{name} {number}")).collect()
}
