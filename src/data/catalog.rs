//! Every data set that a preset can name.

pub use super::entry::DataEntry;
use super::entry::{Look, Sampling, made, shape, table};
use super::principal::Solving;
use super::scaling::Preparation;
use super::shapes::plane::{Annulus, Blurred, CACTUS, Gaussians, Product, SQUARE};
use super::shapes::{labeled, moving::Moving, painting::Painting, space::Manifold};
use super::{classics, pitfalls};
use crate::params::{Initial, Kind, params};
use crate::table::ReadOptions;

/// The id of the user's own table.
pub const OWN_TABLE: &str = "table";

pub const TABLE_KEY: &str = "table";
pub const READING_KEY: &str = "reading";

params! {
    #[allow(dead_code, reason = "a preset reads its one value")]
    struct Carried {
        /// The text of a small table to store in the link. Anyone who gets the link can read its rows.
        table: String = Word("") => { label: "Table", kind: Kind::Prose, limits: (0.0, 20_000.0) }
        /// How that table was read. The page writes this key into a link, so that a later release reads the table the same way.
        reading: String = Word("") => { label: "Reading", kind: Kind::Prose, limits: (0.0, 150_000.0), carry: Carry::Never }
    }
}

params! {
    struct Clusters {
        /// How many Gaussian clusters there are.
        clusters: usize = Number(5.0) => { label: "Clusters", label_suffices: true, limits: (1.0, 30.0) }
        /// The standard deviation of a middle-sized cluster.
        cluster_width: f64 = Number(0.04) => { label: "Cluster width", limits: (0.001, 0.3), slider: Some((0.01, 0.15)) }
    }
}

params! {
    struct Motion {
        /// The number of training samples that one movement of the distribution takes.
        period: u64 = Number(20_000.0) => { label: "Period", limits: (1.0, 1e9), slider: Some((1000.0, 100_000.0)) }
    }
}

params! {
    struct Paint {
        /// The painted density, encoded with two cells per character.
        paint: String = Word(include_str!("shapes/smile.txt")) => { label: "Painting", limits: (0.0, 1152.0) }
    }
}

const fn periodic(entry: DataEntry) -> DataEntry {
    DataEntry { params: &[Sampling::TABLE, Motion::TABLE], ..entry }
}

#[rustfmt::skip]
pub const DATA: &[DataEntry] = &[
    shape("Plane", "square", "Square", "Uniform on the unit square.", |_| made(SQUARE)),
    shape("Plane", "disc", "Disc", "Uniform on a disc.", |_| made(Annulus { inner: 0.0 })),
    shape("Plane", "ring", "Ring", "Uniform on a ring.", |_| made(Annulus { inner: 0.33 })),
    DataEntry {
        params: &[Sampling::TABLE, Clusters::TABLE],
        ..shape("Plane", "clusters", "Clusters", "Equally likely Gaussians of three sizes.", |values| {
            let Clusters { clusters, cluster_width } = Clusters::read(values);
            made(Gaussians::clusters(clusters, cluster_width))
        })
    },
    shape("Plane", "moons", "Two moons", "Two interlocking arcs.", |_| made(Blurred::moons())),
    shape("Plane", "spiral", "Spiral", "One thin, winding arm.", |_| made(Blurred::spiral())),
    shape("Plane", "cactus", "Cactus", "Uniform on a trunk with two thin arms.", |_| made(CACTUS)),
    shape("Plane", "product", "Product", "Van Hulle's benchmark: four sharp peaks with jumps between them.", |_| made(Product)),
    shape("Plane", "two-classes", "Two classes", "A tight class inside a wide one.", |_| made(labeled::tight_and_wide())),
    shape("Plane", "three-classes", "Three classes", "Three classes of unequal spread.", |_| made(labeled::three_spreads())),
    DataEntry {
        params: &[Sampling::TABLE, Paint::TABLE],
        ..shape("Plane", "painting", "Painting", "A density that you paint, or take from a picture.", |values| {
            made(Painting::decode(&Paint::read(values).paint)?)
        })
    },
    periodic(shape("Moving", "drift", "Drift", "A patch that glides between two corners.", |values| made(Moving::Drift(Motion::read(values).period)))),
    periodic(shape("Moving", "jump", "Jump", "A patch that leaps between two corners.", |values| made(Moving::Jump(Motion::read(values).period)))),
    periodic(shape("Moving", "rotate", "Rotate", "A bar that turns.", |values| made(Moving::Rotate(Motion::read(values).period)))),
    shape("Moving", "pointer", "Pointer", "A patch that follows you as you drag across the stage.", |_| made(Moving::Pointer)),
    shape("Space", "swiss-roll", "Swiss roll", "A rolled-up rectangle.", |_| made(Manifold::SwissRoll)),
    shape("Space", "swiss-hole", "Holed roll", "A Swiss roll with a window cut out.", |_| made(Manifold::HoledRoll)),
    shape("Space", "s-curve", "S-curve", "A rectangle bent into an S.", |_| made(Manifold::SCurve)),
    shape("Space", "open-box", "Open box", "Five faces of a cube. It cannot lie flat without stretching.", |_| made(Manifold::OpenBox)),
    shape("Space", "sphere", "Sphere", "A closed surface. Any flat map must tear or overlap it.", |_| made(Manifold::Sphere)),
    shape("Space", "helix", "Helix", "Three turns of a noisy curve.", |_| made(Manifold::Helix)),
    shape("Space", "trefoil", "Trefoil", "A noisy loop tied in a knot.", |_| made(Manifold::Trefoil)),
    shape("Space", "linked-rings", "Linked rings", "Two rings that pass through each other.", |_| made(Manifold::LinkedRings)),
    classics::COLORS,
    classics::ANIMALS,
    classics::CITIES,
    classics::CORTEX,
    classics::SLOPE,
    classics::PICTURE,
    pitfalls::BLOBS,
    pitfalls::NOISE,
    pitfalls::STRANDS,
    pitfalls::TURNING_LINE,
    pitfalls::WAVES,
    table("iris", "Iris", "150 flowers, 4 lengths. Measured by E. Anderson, published by R. A. Fisher (1936). UCI repository, CC BY 4.0."),
    table("wine", "Wine", "178 wines, 13 analyses, by M. Forina and colleagues. UCI record by S. Aeberhard and M. Forina, CC BY 4.0."),
    DataEntry {
        defaults: &[("scale", Initial::Word("none"))],
        look: Look::Image,
        ..table("digits", "Digits", "1,797 handwritten digits, 8 × 8 pixels, by E. Alpaydin and C. Kaynak (1998). UCI repository, CC BY 4.0.")
    },
    DataEntry { params: &[Preparation::TABLE, ReadOptions::TABLE, Solving::TABLE, Carried::TABLE], ..table(OWN_TABLE, "Your table", "A file of your own. It never leaves your computer.") },
];

/// The text of a bundled table. The page fetches these on demand, so they stay out of the wasm.
#[cfg(not(target_arch = "wasm32"))]
pub fn bundled(id: &str) -> Option<&'static str> {
    match id {
        "iris" => Some(include_str!("../../data/iris.csv")),
        "wine" => Some(include_str!("../../data/wine.csv")),
        "digits" => Some(include_str!("../../data/digits.csv")),
        "animals" => Some(include_str!("../../data/animals.csv")),
        "cities" => Some(include_str!("../../data/cities.csv")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::open;

    #[test]
    fn each_true_density_matches_a_histogram_of_its_samples() {
        for entry in DATA.iter().filter(|entry| entry.group == "Plane") {
            let data = open(&format!("data={}&samples=100000", entry.id)).data;
            let distribution = data.distribution().unwrap();
            let [low, high] = distribution.bounds()[0];
            let mut expected = [0.0; 16];
            let mut counted = [0.0; 16];
            let bin = |x: f64, y: f64| [x, y].map(|v| (4.0 * (v - low) / (high - low)) as usize);
            let size = (high - low) / 480.0;
            for cell in 0..480 * 480 {
                let [x, y] = [cell % 480, cell / 480].map(|at| low + (f64::from(at) + 0.5) * size);
                let [col, row] = bin(x, y);
                expected[4 * row + col] += distribution.density(x, y).unwrap() * size * size;
            }
            for point in data.points.iter().filter(|point| point.iter().all(|v| (low..high).contains(v))) {
                let [col, row] = bin(point[0], point[1]);
                counted[4 * row + col] += 1e-5;
            }
            for (expected, counted) in expected.iter().zip(counted) {
                assert!((expected - counted).abs() < 0.005, "{}: {expected} against {counted}", entry.id);
            }
        }
    }
}
