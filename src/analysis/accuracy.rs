//! How well a supervised map classifies: a point gets the class of its most active kernel.

use super::{Effort, Snapshot};
use crate::learner::Figure;
use crate::numeric::matrix::spread_over;
use crate::numeric::soft::Soft;
use crate::numeric::task::work;

/// On the held-out points if there are any, else on the training rows.
pub async fn accuracy(Snapshot { data, model, .. }: &Snapshot, effort: Effort) -> Option<Figure> {
    let (centers, radii, votes) = (model.centers.as_ref()?, model.radii.as_ref()?, model.classes.as_ref()?);
    let (key, label, points, classes) = match data.held_out_classes.is_empty() {
        false => ("held_out_accuracy", "Held-out accuracy", &data.held_out, &data.held_out_classes),
        true => ("training_accuracy", "Training accuracy", &data.points, &data.classes),
    };
    let sharpness: Vec<_> = radii.iter().map(|radius| 1.0 / (radius * radius)).collect();
    let mut kernels = Soft::new(centers, &sharpness, &vec![0.0; radii.len()]);
    let most = if effort == Effort::Live { (4_000_000 / kernels.cost()).max(200) } else { usize::MAX };
    let (rows, mut correct) = (spread_over(classes.len(), most), 0.0);
    for &row in &rows {
        correct += f64::from(votes[kernels.best(&points[row])] == classes[row]);
        work(kernels.cost()).await;
    }
    Some(Figure { key, label, value: correct / rows.len().max(1) as f64 })
}
