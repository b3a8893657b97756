//! Each point's nearest units.

use crate::numeric::matrix::Matrix;
use crate::numeric::packed::{Match, Packed};
use crate::numeric::task::{report, work};

pub async fn two_nearest(centers: &Matrix, points: &Matrix) -> Vec<[Match; 2]> {
    let packed = Packed::new(centers);
    let mut winners = Vec::with_capacity(points.rows());
    for point in points.iter() {
        winners.push(packed.closest(point));
        report("Finding each row's unit", winners.len(), points.rows());
        work(packed.cost()).await;
    }
    winners
}
