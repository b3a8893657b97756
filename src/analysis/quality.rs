use super::{Effort, Snapshot};
use crate::learner::Figure;

pub async fn figures(_snapshot: &Snapshot, _effort: Effort) -> Vec<Figure> {
    Vec::new()
}
