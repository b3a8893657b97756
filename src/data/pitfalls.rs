//! Small tables that show how neighbor embeddings mislead. The recipes follow M. Wattenberg, F. Viégas and I. Johnson,
//! "How to Use t-SNE Effectively" (2016), and A. Coenen and A. Pearce, "Understanding UMAP" (2019).
//!
//! The tables are the same for every seed, so that a new seed changes only the method's run.

use super::entry::{DataEntry, Generator, Look, table};
use super::scaling::Preparation;
use crate::error::Result;
use crate::numeric::random::{Purpose, Stream};
use crate::params::Initial::{Number, Word};
use crate::params::{Values, choices, params};
use crate::table::TableFile;
use std::f64::consts::{PI, TAU};
use std::fmt::Write;

const IMAGE_SIDE: usize = 16;

choices! {
    enum Arrangement {
        Two = "two", "Two alike";
        Sizes = "sizes", "A wide and a tight one";
        Gaps = "gaps", "Three, unevenly apart";
        Nested = "nested", "One inside another";
    }
}

choices! {
    enum Spread {
        Round = "round", "Round";
        Long = "long", "Long: 1/k on axis k";
    }
}

choices! {
    enum Strand {
        Parallel = "parallel", "Two parallel lines";
        Rays = "rays", "Five rays";
        Chain = "chain", "Six chained clusters";
    }
}

choices! {
    enum Angles {
        Even = "even", "Evenly spread";
        Bunched = "bunched", "In five bunches";
    }
}

choices! {
    enum Varied {
        Phase = "phase", "Phase";
        Frequency = "frequency", "Frequency";
    }
}

params! {
    struct Size {
        /// The number of rows.
        samples: usize = Number(150.0) => { label: "Points", label_suffices: true, symbol: "M", limits: (10.0, 10_000.0), slider: Some((30.0, 2000.0)), main: true }
    }
}

params! {
    struct Dimensions {
        /// The number of columns.
        dims: usize = Number(2.0) => { label: "Dimensions", label_suffices: true, limits: (2.0, 100.0), main: true }
    }
}

params! {
    struct Blobs {
        /// The sizes and positions of the Gaussians.
        arrangement: Arrangement = Word("two") => { label: "Arrangement", main: true }
    }
}

params! {
    struct Noise {
        /// The shape of the Gaussian.
        spread: Spread = Word("round") => { label: "Shape", label_suffices: true, main: true }
    }
}

params! {
    struct Strands {
        /// The shape of the lines along which the points lie.
        strands: Strand = Word("parallel") => { label: "Shape", main: true }
    }
}

params! {
    struct Turning {
        /// How the angles of the line are distributed from 0 to 180 degrees.
        angles: Angles = Word("even") => { label: "Angles", main: true }
    }
}

params! {
    struct Waves {
        /// The property that differs from one wave to the next.
        varied: Varied = Word("phase") => { label: "Varied", main: true }
    }
}

const fn pitfall(
    id: &'static str,
    name: &'static str,
    summary: &'static str,
    rows: fn(&Values) -> Result<TableFile>,
) -> DataEntry {
    DataEntry {
        group: "Pitfalls",
        generator: Some(Generator { table: rows, roles: "1l" }),
        ..table(id, name, summary)
    }
}

#[rustfmt::skip]
pub const BLOBS: DataEntry = DataEntry {
    params: &[Blobs::TABLE, Size::TABLE, Dimensions::TABLE, Preparation::TABLE],
    defaults: &[("scale", Word("none"))],
    ..pitfall("blobs", "Blobs", "Gaussians whose sizes and gaps are known, so that you can check a map against them.", blobs)
};

#[rustfmt::skip]
pub const NOISE: DataEntry = DataEntry {
    params: &[Noise::TABLE, Size::TABLE, Dimensions::TABLE, Preparation::TABLE],
    defaults: &[("scale", Word("none")), ("samples", Number(500.0)), ("dims", Number(100.0))],
    generator: Some(Generator { table: noise, roles: "1i" }),
    ..pitfall("noise", "Noise", "One Gaussian. Any cluster in its map is an artifact of the method.", noise)
};

#[rustfmt::skip]
pub const STRANDS: DataEntry = DataEntry {
    params: &[Strands::TABLE, Size::TABLE, Dimensions::TABLE, Preparation::TABLE],
    defaults: &[("scale", Word("none"))],
    ..pitfall("strands", "Strands", "Lines, junctions and bridges, which a map may bend or break.", strands)
};

#[rustfmt::skip]
pub const TURNING_LINE: DataEntry = DataEntry {
    params: &[Turning::TABLE, Size::TABLE, Preparation::TABLE],
    defaults: &[("scale", Word("none")), ("samples", Number(200.0))],
    look: Look::Image,
    generator: Some(Generator { table: turning_line, roles: "1i" }),
    ..pitfall("turning-line", "Turning line", "Pictures of a line at every angle: 256 pixels each, which together form a single loop.", turning_line)
};

#[rustfmt::skip]
pub const WAVES: DataEntry = DataEntry {
    params: &[Waves::TABLE, Size::TABLE, Dimensions::TABLE, Preparation::TABLE],
    defaults: &[("scale", Word("none")), ("samples", Number(200.0)), ("dims", Number(100.0))],
    generator: Some(Generator { table: waves, roles: "1i" }),
    ..pitfall("waves", "Waves", "Sine waves that differ in a single property, and so form a curve through many dimensions.", waves)
};

/// Writes a table whose first column is named `title`. For each row, `row` returns the cell of that column
/// and the row's numbers.
fn write_table(
    title: &str,
    values: &Values,
    dims: usize,
    mut row: impl FnMut(usize, usize, &mut Stream) -> (String, Vec<f64>),
) -> Result<TableFile> {
    let count = Size::read(values).samples;
    let mut random = Stream::new(0, Purpose::Data);
    let mut text = String::from(title);
    (1..=dims).for_each(|axis| text += &format!(",x{axis}"));
    for at in 0..count {
        let (first, numbers) = row(at, count, &mut random);
        text += &format!("\n{first}");
        for number in numbers {
            // Writing to a string cannot fail.
            let _ = write!(text, ",{number:.4}");
        }
    }
    text.push('\n');
    Ok(text.as_str().into())
}

fn gaussian(dims: usize, deviation: f64, random: &mut Stream) -> Vec<f64> {
    (0..dims).map(|_| deviation * random.normal()).collect()
}

fn blobs(values: &Values) -> Result<TableFile> {
    let dims = Dimensions::read(values).dims;
    // Each blob has a name, a position on the first axis, and a standard deviation.
    let blobs: &[(&str, f64, f64)] = match Blobs::read(values).arrangement {
        Arrangement::Two => &[("left", 0.0, 1.0), ("right", 10.0, 1.0)],
        Arrangement::Sizes => &[("wide", 0.0, 1.0), ("tight", 20.0, 0.1)],
        Arrangement::Gaps => &[("first", 0.0, 1.0), ("near", 10.0, 1.0), ("far", 50.0, 1.0)],
        Arrangement::Nested => &[("inner", 0.0, 1.0), ("outer", 0.0, 50.0)],
    };
    write_table("blob", values, dims, |row, count, random| {
        let (name, place, deviation) = blobs[row * blobs.len() / count];
        let mut point = gaussian(dims, deviation, random);
        point[0] += place;
        (name.into(), point)
    })
}

fn noise(values: &Values) -> Result<TableFile> {
    let dims = Dimensions::read(values).dims;
    let is_long = Noise::read(values).spread == Spread::Long;
    write_table("number", values, dims, |row, _, random| {
        let deviation = |axis: usize| if is_long { 1.0 / axis as f64 } else { 1.0 };
        ((row + 1).to_string(), (1..=dims).map(|axis| deviation(axis) * random.normal()).collect())
    })
}

fn strands(values: &Values) -> Result<TableFile> {
    let dims = Dimensions::read(values).dims;
    let shape = Strands::read(values).strands;
    let mut places = Stream::new(0, Purpose::Start);
    let corners: Vec<_> = (0..6).map(|_| gaussian(dims, 1.0, &mut places)).collect();
    write_table("strand", values, dims, |row, count, random| {
        // Divides the rows into equal parts, and gives this row's part and its position within it, from 0 to
        // 1.
        let among = |parts: usize| (row * parts / count, (row * parts % count) as f64 / count as f64);
        let between = |from: &[f64], to: &[f64], share: f64, random: &mut Stream| -> Vec<f64> {
            from.iter()
                .zip(to)
                .map(|(from, to)| from + share * (to - from) + 0.02 * random.normal())
                .collect()
        };
        match shape {
            Strand::Parallel => {
                let (line, along) = among(2);
                let mut point = gaussian(dims, 2.25, random);
                point[0] += 75.0 * along + 15.0 * line as f64;
                point[1] += 75.0 * along - 15.0 * line as f64;
                (format!("line {}", line + 1), point)
            }
            Strand::Rays => {
                let (ray, along) = among(5);
                (format!("ray {}", ray + 1), between(&vec![0.0; dims], &corners[ray], along, random))
            }
            // Two parts for each cluster, and one for each bridge.
            Strand::Chain => match among(17) {
                (part, along) if part % 3 == 2 => {
                    ("bridge".into(), between(&corners[part / 3], &corners[part / 3 + 1], along, random))
                }
                (part, _) => (
                    format!("cluster {}", part / 3 + 1),
                    between(&corners[part / 3], &corners[0], 0.0, random),
                ),
            },
        }
    })
}

fn turning_line(values: &Values) -> Result<TableFile> {
    let is_bunched = Turning::read(values).angles == Angles::Bunched;
    write_table("degrees", values, IMAGE_SIDE * IMAGE_SIDE, |row, count, random| {
        let bunch = (5 * row / count) as f64 / 5.0;
        let angle = PI * if is_bunched { bunch + 0.015 * random.normal() } else { row as f64 / count as f64 };
        let middle = (IMAGE_SIDE - 1) as f64 / 2.0;
        let ink = |pixel: usize| {
            let x = (pixel % IMAGE_SIDE) as f64 - middle;
            let y = middle - (pixel / IMAGE_SIDE) as f64;
            let across = y * libm::cos(angle) - x * libm::sin(angle);
            if x * x + y * y > (middle + 0.5) * (middle + 0.5) {
                0.0
            } else {
                libm::exp(-across * across / 2.0)
            }
        };
        (format!("{:.1}", angle.to_degrees()), (0..IMAGE_SIDE * IMAGE_SIDE).map(ink).collect())
    })
}

fn waves(values: &Values) -> Result<TableFile> {
    let dims = Dimensions::read(values).dims;
    let varied = Waves::read(values).varied;
    write_table("share", values, dims, |row, count, _| {
        let share = row as f64 / count as f64;
        let (cycles, phase) = if varied == Varied::Phase { (2.0, share) } else { (1.0 + 5.0 * share, 0.0) };
        let height = |at: usize| libm::sin(TAU * (cycles * (at as f64 + 0.3) / dims as f64 + phase));
        (format!("{share:.3}"), (0..dims).map(height).collect())
    })
}

#[cfg(test)]
mod tests {
    use crate::numeric::matrix::squared_distance;
    use crate::testing::open;

    #[test]
    fn each_set_has_the_size_and_classes_that_its_keys_ask_for() {
        for (keys, dims, classes) in [
            ("blobs&arrangement=gaps&dims=7", 7, 3),
            ("noise&dims=30", 30, 0),
            ("strands&strands=rays&dims=10", 10, 5),
            ("strands&strands=chain&dims=10", 10, 7),
            ("turning-line", 256, 0),
            ("waves&varied=frequency", 100, 0),
        ] {
            let data = open(&format!("algorithm=pca&data={keys}&samples=85")).data;
            assert_eq!(
                (data.points.rows(), data.dims(), data.class_names.len()),
                (85, dims, classes),
                "{keys}"
            );
        }
    }

    #[test]
    fn the_turning_line_closes_after_half_a_turn() {
        let points = &open("algorithm=pca&data=turning-line&samples=40").data.points;
        let gap = |a: usize, b: usize| squared_distance(&points[a], &points[b]);
        assert!((gap(39, 0) / gap(0, 1) - 1.0).abs() < 0.01);
        assert!(gap(0, 20) > 10.0 * gap(0, 1));
    }
}
