//! Chooses among neighbors that are equally far away, as many are in counts, ratings and yes/no columns.
//!
//! The search for neighbors gives a tie to the earliest row. The first rows of such a table then become
//! everyone's neighbors, and are pulled into the middle of the map.

use super::nodes::Nodes;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::sparse::Sparse;
use crate::numeric::task::{report, work};

/// Shortens the `longer` lists of neighbors to `count`. If several nodes tie for the last places in a list, each is
/// equally likely to get one. The choice does not depend on the run's seed.
pub async fn break_ties(nodes: &Nodes, longer: &Sparse, count: usize) -> Sparse {
    let mut random = Stream::new(0, Purpose::Ties);
    let mut lists = Sparse::default();
    for node in 0..nodes.count() {
        let mut list: Vec<(usize, f64)> = longer.row(node).collect();
        if let [.., (_, last), (_, next)] = list[..]
            && list.len() > count
            && last == next
        {
            list.retain(|&(_, distance)| distance < last);
            let mut tied = nodes.in_reach(node, last).await;
            tied.retain(|&(other, distance)| other != node && distance == last);
            random.shuffle(&mut tied);
            work(10 * tied.len()).await;
            list.extend(tied);
        }
        list.iter().take(count).for_each(|&(other, distance)| lists.push(other, distance));
        lists.end_row();
        report("Choosing among tied neighbors", node, nodes.count());
        work(10 * count).await;
    }
    lists
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::matrix::Matrix;
    use crate::numeric::mean;
    use crate::numeric::task::finish;
    use crate::testing::{EXACT, bits, open, open_table, table_of};

    #[test]
    fn the_lists_hold_the_same_distances_as_the_plain_search_and_no_node_twice() {
        let grid = Matrix::from_fn(125, 3, |row, col| (row / [1, 5, 25][col] % 5) as f64 / 3.0);
        let nodes = finish(Nodes::from_points(grid, 1.0));
        for count in [1, 4, 10, 123, 124] {
            let plain = finish(nodes.nearest(count));
            let ours = finish(EXACT.find(&nodes, count));
            for node in 0..125 {
                assert!(ours.row(node).map(|it| it.1).eq(plain.row(node).map(|it| it.1)));
                assert!(ours.row(node).all(|(other, distance)| distance == nodes.distance(node, other)));
                let others: std::collections::BTreeSet<_> = ours.row(node).map(|it| it.0).collect();
                assert!(others.len() == count && !others.contains(&node));
            }
        }
    }

    /// Every row is equally far from every other, so no part of the table belongs in the middle.
    #[test]
    fn the_first_rows_are_no_nearer_the_middle_of_the_map_than_the_others() {
        let table = table_of(150, 150, |row, col| f64::from(row == col));
        let first_over_rest = |preset: &str| {
            let mut run = open_table(&format!("{preset}&scale=none"), &table);
            let map = run.complete().model().embedding.clone().unwrap();
            let middle = map.column_means();
            let radii: Vec<_> =
                map.iter().map(|it| libm::hypot(it[0] - middle[0], it[1] - middle[1])).collect();
            mean(&radii[..15]) / mean(&radii[15..])
        };
        assert!(first_over_rest("algorithm=tsne&random_ties=no") < 0.1);
        for method in ["algorithm=tsne", "algorithm=tsne&perplexity=5", "algorithm=umap"] {
            assert!((0.7..1.3).contains(&first_over_rest(method)), "{method}");
        }
    }

    #[test]
    fn data_without_ties_gets_the_same_map_either_way() {
        for method in ["tsne", "umap"] {
            let [random, earliest] = ["yes", "no"].map(|it| {
                bits(open(&format!("algorithm={method}&data=wine&steps=20&random_ties={it}")).complete())
            });
            assert_eq!(random, earliest);
        }
    }
}
