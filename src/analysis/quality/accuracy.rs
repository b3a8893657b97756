//! The accuracy of a supervised map, which gives each point the class of its most active kernel.

use crate::analysis::Effort;
use crate::map::TrainedMap;
use crate::model::{Measure, Model};
use crate::numeric::matrix::spread_over;
use crate::numeric::soft::Soft;
use crate::numeric::task::work;

/// The model's kernels, prepared for finding the most active one.
pub fn kernels(model: &Model) -> Option<Soft> {
    let radii = model.radii.as_ref()?;
    let sharpness: Vec<_> = radii.iter().map(|radius| 1.0 / (radius * radius)).collect();
    Some(Soft::new(model.centers.as_ref()?, &sharpness, &vec![0.0; radii.len()]))
}

const TRAINING: &str = "training_accuracy";
const HELD_OUT: &str = "held_out_accuracy";
pub const KEYS: [&str; 2] = [TRAINING, HELD_OUT];

/// Measures the accuracy on the held-out points if there are any, and otherwise on the training rows.
pub async fn accuracy(TrainedMap { data, model, .. }: &TrainedMap, effort: Effort) -> Option<Measure> {
    let votes = model.classes.as_ref()?;
    let mut kernels = kernels(model)?;
    let (key, label, points, classes) = if data.held_out_classes.is_empty() {
        (TRAINING, "Training accuracy", &data.points, &data.classes)
    } else {
        (HELD_OUT, "Held-out accuracy", &data.held_out, &data.held_out_classes)
    };
    let most = if effort == Effort::Live { (4_000_000 / kernels.cost()).max(200) } else { usize::MAX };
    let rows = spread_over(classes.len(), most);
    let mut correct = 0.0;
    for &row in &rows {
        correct += f64::from(votes[kernels.best(&points[row])] == classes[row]);
        work(kernels.cost()).await;
    }
    Some(Measure::new(key, label, correct / rows.len().max(1) as f64))
}
