use super::*;
use crate::numeric::matrix::squared_distance;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::task::finish;

fn lists(sparse: &Sparse) -> Vec<List> {
    (0..sparse.rows()).map(|row| sparse.row(row).collect()).collect()
}

fn by_scan(points: &Matrix, plan: Plan, count: usize) -> Vec<List> {
    let cells = finish(scan(points, &finish(Shrinking::of(points)), plan, count));
    lists(&finish(measure(points, &finish(Tree::new(points)), cells, count)))
}

/// The nearest of the points that `is_compared`, by a plain loop.
fn plain(points: &Matrix, point: usize, count: usize, is_compared: impl Fn(usize) -> bool) -> List {
    let distance = |other: usize| (other, squared_distance(&points[other], &points[point]).sqrt());
    let mut list: List =
        (0..points.rows()).filter(|&it| it != point && is_compared(it)).map(distance).collect();
    list.sort_by(|a, b| a.1.total_cmp(&b.1));
    list.truncate(count);
    list
}

/// Gaussian points in `latent` dimensions, mixed into 40 columns.
fn mixed(rows: usize, latent: usize, seed: u64) -> Matrix {
    let mut random = Stream::new(seed, Purpose::Data);
    let mixing = Matrix::from_fn(40, latent, |_, _| random.normal());
    let sources = Matrix::from_fn(rows, latent, |_, _| random.normal());
    Matrix::from_fn(rows, 40, |row, col| crate::numeric::matrix::dot(&sources[row], &mixing[col]))
}

#[test]
fn the_scan_equals_the_tree_through_ties_outliers_and_extreme_scales() {
    let mut random = Stream::new(1, Purpose::Data);
    for (rows, dims, count) in [(2, 1, 1), (13, 3, 12), (203, 50, 10), (150, 7, 90), (301, 12, 1)] {
        let smooth = Matrix::from_fn(rows, dims, |_, _| random.normal());
        let ties = Matrix::from_fn(rows, dims, |_, _| random.below(2) as f64);
        let apart = Matrix::from_fn(rows, dims, |row, col| smooth[row][col] + 1e5 * (row % 2) as f64);
        let tiny = Matrix::from_fn(rows, dims, |row, col| 1e-100 * smooth[row][col]);
        let outlier = Matrix::from_fn(rows, dims, |row, col| if row == 0 { 1e40 } else { smooth[row][col] });
        for points in [&smooth, &ties, &apart, &tiny, &outlier] {
            let tree = finish(Tree::new(points));
            assert_eq!(
                by_scan(points, Plan::all_pairs(rows), count),
                lists(&finish(by_tree(points, &tree, count, 1)))
            );
        }
    }
}

#[test]
fn a_scan_compares_exactly_the_pairs_that_its_plan_names() {
    let points = mixed(400, 10, 1);
    let mut random = Stream::new(1, Purpose::Data);
    for cells in [2, 33, 70, 150] {
        let own: Vec<usize> = (0..400).map(|_| random.below(cells)).collect();
        let probed: Vec<Vec<u32>> =
            (0..400).map(|_| (0..cells as u32).filter(|_| random.below(3) == 0).collect()).collect();
        let members = (0..cells).map(|cell| (0..400).filter(|&point| own[point] == cell).collect()).collect();
        let found = by_scan(&points, Plan { cells: members, probed: Some(probed.clone()) }, 7);
        let probes =
            |from: usize, to: usize| own[from] == own[to] || probed[from].contains(&(own[to] as u32));
        for (point, list) in found.iter().enumerate() {
            assert_eq!(*list, plain(&points, point, 7, |other| probes(point, other) || probes(other, point)));
        }
    }
}

#[test]
fn the_approximate_search_skips_most_cells_and_finds_at_least_95_percent_of_the_neighbors() {
    for (latent, count, seed) in [(3, 30, 1), (5, 10, 2), (6, 5, 3)] {
        let points = mixed(4000, latent, seed);
        let plan = finish(probing::plan(&points, &finish(Shrinking::of(&points)), count)).unwrap();
        assert!(plan.probed.iter().flatten().all(|probed| probed.len() <= plan.cells.len() / 4));
        let found = by_scan(&points, plan, count);
        let shared = |point: usize| {
            plain(&points, point, count, |_| true).iter().filter(|it| found[point].contains(it)).count()
        };
        let recall = (0..400).map(shared).sum::<usize>() as f64 / (400 * count) as f64;
        assert!(recall >= 0.95, "{recall} in {latent} dimensions");
    }
}

#[test]
fn points_that_fill_many_dimensions_get_the_exact_search() {
    let mut random = Stream::new(1, Purpose::Data);
    let points = Matrix::from_fn(1500, 40, |_, _| random.normal());
    let tree = finish(Tree::new(&points));
    assert_eq!(
        lists(&finish(approximately_nearest(&points, &tree, 10))),
        lists(&finish(nearest(&points, &tree, 10)))
    );
}

#[test]
fn the_tree_is_used_on_a_sheet_and_not_in_fifty_dimensions() {
    let mut random = Stream::new(1, Purpose::Data);
    for (dims, helps) in [(2, true), (50, false)] {
        let points = Matrix::from_fn(3000, dims, |_, _| random.normal());
        assert_eq!(finish(cost_if_tree_helps(&points, &finish(Tree::new(&points)), 10)).is_some(), helps);
    }
}
