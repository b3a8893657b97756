//! The numbers of the last step for one unit, by the names that a method's note uses in `\val{…}`.

use crate::model::Model;
use crate::numeric::matrix::squared_distance;

/// In the working space, where the rule was applied. Empty unless the step was taken on its own.
pub fn worked_step(model: &Model, unit: usize) -> Vec<(&'static str, Vec<f64>)> {
    let (Some(update), Some(centers)) = (&model.update, &model.centers) else { return Vec::new() };
    if update.embedded
        || unit >= update.centers_before.rows().min(centers.rows()).min(update.neighborhood.len())
    {
        return Vec::new();
    }
    let before = &update.centers_before[unit];
    let distance = squared_distance(&update.sample, before);
    let mut scalars =
        vec![("Lambda", update.neighborhood[unit]), ("D", distance), ("d", before.len() as f64)];
    if let (Some(before), Some(after)) = (&update.radii_before, &model.radii) {
        let q = distance / (before[unit] * before[unit]);
        scalars.extend([
            ("sigma", before[unit]),
            ("sigma_new", after[unit]),
            ("q", q),
            ("K", libm::exp(-q / 2.0)),
        ]);
    }
    let vectors = [("v", update.sample.clone()), ("w", before.to_vec()), ("w_new", centers[unit].to_vec())];
    scalars.iter().chain(&update.scheduled).map(|&(name, value)| (name, vec![value])).chain(vectors).collect()
}
