//! Neighbor searches in a given matrix of distances. Each search scans a row, and the lowest index wins a tie.

use crate::numeric::distinct::Distinct;
use crate::numeric::matrix::Matrix;
use crate::numeric::order::ascending;
use crate::numeric::search::neighbors::PHASE;
use crate::numeric::sparse::Sparse;
use crate::numeric::task::{report, work};

/// An item at a distance of zero from an earlier item is a copy of that item.
pub async fn distinct(distances: &Matrix) -> Distinct {
    let mut distinct = Distinct { firsts: Vec::new(), places: Vec::new() };
    for (item, row) in distances.iter().enumerate() {
        let original = distinct.firsts.iter().position(|&first| row[first] == 0.0);
        distinct.places.push(original.unwrap_or(distinct.firsts.len()));
        if original.is_none() {
            distinct.firsts.push(item);
        }
        work(2 * item).await;
    }
    distinct
}

/// Each item's distances to its `count` nearest other items, nearest first.
pub async fn nearest(distances: &Matrix, count: usize) -> Sparse {
    let mut lists = Sparse::default();
    for (item, row) in distances.iter().enumerate() {
        for other in ascending(row).into_iter().filter(|&other| other != item).take(count) {
            lists.push(other, row[other]);
        }
        lists.end_row();
        report(PHASE, item, distances.rows());
        work(40 * row.len()).await;
    }
    lists
}

/// The ends of the shortest link from the `members` of a piece to another piece, its own end first.
pub async fn shortest_link(distances: &Matrix, members: &[usize], piece_of: &[usize]) -> [usize; 2] {
    let mut ends = [members[0]; 2];
    let mut shortest = f64::INFINITY;
    for &member in members {
        for (other, &distance) in distances[member].iter().enumerate() {
            if distance < shortest && piece_of[other] != piece_of[member] {
                ends = [member, other];
                shortest = distance;
            }
        }
        work(2 * distances.cols()).await;
    }
    ends
}
