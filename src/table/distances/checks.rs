//! Tells a matrix of distances from the other square tables, and completes it from its two triangles.

use super::matrix::{AS_TABLE, Distances};
use super::shape::{OmittedRow, Shape};
use crate::error::{Error, counted, quoted};
use crate::note::Note;
use crate::numeric::matrix::Matrix;
use crate::numeric::task::work;

/// The two values of a pair differ by rounding if they differ by less than this share of their size plus the median distance.
const ROUNDING: f64 = 0.02;
/// A matrix that has a fault in more than this share of its pairs is simply another kind of table.
const MOST_FAULTY: f64 = 0.2;
/// The checks that compare triples of items look at this many items.
const ITEMS_IN_TRIPLES: usize = 40;

pub enum Verdict {
    Distances(Distances),
    /// The matrix lacks some distances, so the user must decide.
    Incomplete(Error),
    /// The matrix is not symmetric. It is read as a table, with this warning.
    Asymmetric(Note),
}

/// The values of the pair of items `i` > `j`. A value that the file does not give is NaN.
#[derive(Clone, Copy)]
struct Pair {
    i: usize,
    j: usize,
    below: f64,
    above: f64,
}

fn pairs(cells: &Matrix) -> impl Iterator<Item = Pair> {
    (0..cells.rows())
        .flat_map(move |i| (0..i).map(move |j| Pair { i, j, below: cells[i][j], above: cells[j][i] }))
}

/// Returns `None` for a table that does not resemble a matrix of distances.
pub async fn judge(
    shape: Shape,
    mut cells: Matrix,
    names: Vec<String>,
    labels: Vec<String>,
) -> Option<Verdict> {
    let size = cells.rows();
    let has_diagonal = (0..size).all(|item| !cells[item][item].is_nan());
    // Three short lines of numbers can form a triangle by chance.
    if size < 4 && !has_diagonal && (shape.lines_above == 0 || !shape.has_names) {
        return None;
    }
    if has_numbers_for_names(&cells) {
        return None;
    }
    blank_triangle_of_zeros(&mut cells);
    let is_few = |count: usize| count as f64 <= MOST_FAULTY * (size * (size - 1) / 2) as f64;
    let between = |pair: Pair| format!("{} and {}", quoted(&names[pair.j]), quoted(&names[pair.i]));
    let typical = median_distance(&cells)?;
    let is_gap = |pair: &Pair| pair.below.is_nan() && pair.above.is_nan();
    let differs = |it: &Pair| (it.below - it.above).abs() > ROUNDING * (typical + it.below.max(it.above));
    let gaps = pairs(&cells).filter(is_gap).count();
    work(30 * size * size).await;

    if let Some(pair) = pairs(&cells).find(differs) {
        let text = format!(
            "This table resembles a distance matrix, but it is not symmetric: {} have both {} and {}. It was read as an \
             ordinary table, in which each column is a feature.",
            between(pair),
            pair.above,
            pair.below
        );
        return (has_diagonal && gaps == 0).then(|| Verdict::Asymmetric(Note::warning(text)));
    }
    if let Some(pair) = pairs(&cells).find(is_gap) {
        let message = format!(
            "This distance matrix lacks {}, first between {}. Fill in every distance, or remove those items from the file.",
            counted(gaps, "distance"),
            between(pair)
        );
        let error = Error::at("distance_matrix", message).with_fix(AS_TABLE.0, AS_TABLE.1);
        return (is_few(gaps) && (has_diagonal || shape.has_names)).then_some(Verdict::Incomplete(error));
    }

    let values =
        Matrix::from_fn(size, size, |i, j| if i == j { 0.0 } else { middle(cells[i][j], cells[j][i]) });
    work(10 * size * size).await;
    if has_ones_for_a_diagonal(shape, &values) || has_zeros_for_no_link(&values) {
        return None;
    }
    let mut notes = Vec::new();
    let averaged = pairs(&cells).filter(|it| (it.below - it.above).abs() > 1e-9 * typical).count();
    if averaged > 0 {
        let pairs = counted(averaged, "pair");
        notes.push(Note::new(format!(
            "The two triangles differ slightly for {pairs}, so their mean is used."
        )));
    }
    if !has_diagonal && could_be_similarities(&values) {
        let text = "These values could be correlations or similarities, but the map puts items with a large value far apart. \
                    If they are similarities, write 1 minus each value in the file.";
        notes.push(Note::warning(text));
    }
    Some(Verdict::Distances(Distances { shape, values, names, labels, notes }))
}

/// The median of the positive distances. A mean would let a few huge values pass any asymmetry off as rounding.
fn median_distance(cells: &Matrix) -> Option<f64> {
    let mut known: Vec<f64> = pairs(cells).map(|it| it.below.max(it.above)).filter(|&it| it > 0.0).collect();
    let middle = known.len().checked_sub(1)? / 2;
    Some(*known.select_nth_unstable_by(middle, f64::total_cmp).1)
}

/// The mean of the values that are given.
fn middle(a: f64, b: f64) -> f64 {
    a.min(b) + (a.max(b) - a.min(b)) / 2.0
}

/// Numbers that name the items on both sides look like the distances of one more item, whose diagonal cell is blank.
fn has_numbers_for_names(cells: &Matrix) -> bool {
    let counts_from =
        |first: u32| cells[0][1..].iter().zip(first..).all(|(&cell, count)| cell == f64::from(count));
    let is_on_both_sides = cells[0][1] == cells[1][0];
    cells[0][0].is_nan() && is_on_both_sides && (!cells[1][1].is_nan() || counts_from(0) || counts_from(1))
}

/// Some programs write zeros in the triangle that they do not use.
fn blank_triangle_of_zeros(cells: &mut Matrix) {
    let is_zero_above = pairs(cells).all(|pair| pair.above == 0.0);
    let is_zero_below = pairs(cells).all(|pair| pair.below == 0.0);
    for (i, row) in cells.iter_mut().enumerate() {
        if is_zero_above {
            row[i + 1..].fill(f64::NAN);
        } else if is_zero_below {
            row[..i].fill(f64::NAN);
        }
    }
}

/// A triangle of correlations with its diagonal has the outline of a larger triangle without a diagonal.
fn has_ones_for_a_diagonal(shape: Shape, values: &Matrix) -> bool {
    let first = values[0][1];
    shape.omitted_row != OmittedRow::None
        && (1..values.rows()).all(|item| values[item - 1][item] == first)
        && values.values().iter().all(|&value| value <= first)
}

/// Two items at a distance of zero are about equally far from any third. In a table of links or counts, they are not.
fn has_zeros_for_no_link(values: &Matrix) -> bool {
    let largest = values.values().iter().copied().fold(0.0, f64::max);
    let zeros: Vec<_> = pairs(values).filter(|pair| pair.below == 0.0).take(ITEMS_IN_TRIPLES).collect();
    let is_apart =
        |pair: &&Pair| values[pair.i].iter().zip(&values[pair.j]).any(|(a, b)| (a - b).abs() > largest / 2.0);
    zeros.len() > 1 && 2 * zeros.iter().filter(is_apart).count() > zeros.len()
}

/// Similarities lie between 0 and 1, and often break the triangle inequality.
fn could_be_similarities(values: &Matrix) -> bool {
    let items = values.rows().min(ITEMS_IN_TRIPLES);
    let has_shortcut =
        |it: &Pair| (0..items).any(|via| values[it.i][via] + values[via][it.j] < 0.9 * it.below);
    values.values().iter().all(|&value| value <= 1.0)
        && pairs(values).take_while(|pair| pair.i < items).any(|pair| has_shortcut(&pair))
}
