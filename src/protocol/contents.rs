//! Answers about the vectors in a map, for the views that draw them as colors, images or profiles.

use super::floats::Floats;
use super::question::Answer;
use crate::analysis::classics::{compression, magnification};
use crate::analysis::density;
use crate::analysis::winners::units_of;
use crate::data::picture::Layout;
use crate::lattice::MOST_WEIGHTS;
use crate::map::TrainedMap;
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::task::work;

async fn in_own_units(map: &TrainedMap, points: &Matrix) -> Matrix {
    let mut values = Vec::with_capacity(points.values().len());
    for point in points.iter() {
        values.extend(map.data.scaling.to_own(point));
        work(12 * point.len() + 40).await;
    }
    Matrix::from_values(points.cols(), values)
}

pub async fn codebook(map: &TrainedMap) -> Option<Answer> {
    let centers = in_own_units(map, map.model.centers.as_ref()?).await;
    Some(Answer::Codebook { values: Floats::of(centers.values()) })
}

pub async fn vectors(map: &TrainedMap) -> Option<Answer> {
    let points = Some(&map.data.points).filter(|it| (1..=MOST_WEIGHTS).contains(&it.values().len()))?;
    Some(Answer::Vectors { values: Floats::of(in_own_units(map, points).await.values()) })
}

pub async fn nearest(TrainedMap { data, model, .. }: &TrainedMap) -> Option<Answer> {
    let centers = model.centers.as_ref().filter(|_| data.has_rows())?;
    Some(Answer::Nearest { points: Floats::indices(&units_of(&data.points, centers).await) })
}

pub async fn heights(map: &TrainedMap) -> Option<Answer> {
    let mixture = density::mixture(map).await?;
    let logs = mixture.log_densities(&mixture.centers).await;
    let highest = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    Some(Answer::Heights { values: logs.iter().map(|log| log - highest).collect() })
}

pub fn magnification(map: &TrainedMap) -> Option<Answer> {
    let found = magnification::magnification(map)?;
    Some(Answer::Magnification {
        places: Floats::of(&found.places),
        unit_densities: Floats::of(&found.unit_densities),
        true_densities: Floats::of(&found.true_densities),
        exponent: found.exponent,
        factor: found.factor,
    })
}

pub async fn picture(map: &TrainedMap) -> Option<Answer> {
    let layout = Layout::of(&map.data)?;
    let centers = map.model.centers.as_ref()?;
    let units = units_of(centers, &map.data.points).await;
    let pieces = in_own_units(map, &map.data.points).await;
    let codebook = in_own_units(map, centers).await;
    let original = layout.assemble(|point| &pieces[point]);
    let rebuilt = layout.assemble(|point| &codebook[units[point]]);
    Some(Answer::Picture {
        width: layout.width,
        height: layout.height,
        bits_per_pixel: compression::bits_per_pixel(map)?,
        error: (squared_distance(&original, &rebuilt) / pieces.values().len() as f64).sqrt(),
        original: Floats::of(&original),
        rebuilt: Floats::of(&rebuilt),
    })
}
