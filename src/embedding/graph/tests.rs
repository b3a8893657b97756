use super::connection::closed_sets;
use super::paths::all_distances;
use super::rules::Linking;
use super::{Graph, bridges};
use crate::embedding::nodes::Nodes;
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::sparse::Sparse;
use crate::numeric::task::finish;
use crate::testing::reference::{MANIFOLDS, indices, matrix, number, numbers, reference};
use crate::testing::{assert_close, cases, open};
use proptest::prelude::*;
use std::collections::BTreeSet;

fn link_on(points: &Matrix, data: &Matrix, keys: &str) -> Graph {
    let linking = Linking::read(
        &open(&format!("algorithm=lle&quantizer=gng&samples=50&units=20&{keys}")).preset.values,
    );
    finish(finish(Nodes::from_points(points.clone(), 1.0)).link(&linking, data)).unwrap().0
}

fn link(points: &Matrix, keys: &str) -> Graph {
    link_on(points, points, keys)
}

fn pairs(graph: &Graph) -> BTreeSet<(usize, usize)> {
    graph.edges.iter().map(|edge| (edge.from, edge.to)).collect()
}

#[test]
fn each_rule_gives_the_reference_edges_and_pieces() {
    for name in MANIFOLDS {
        let file = reference(name);
        let points = matrix(&file["points"]);
        for (field, keys) in [
            ("k_rule", "graph=knn&neighbors=10".into()),
            ("k_rule_mutual", "graph=knn&neighbors=10&mutual=yes".into()),
            ("epsilon_rule", format!("graph=epsilon&epsilon={}", file["epsilon_rule"]["epsilon"])),
            ("tau_rule", format!("graph=tau&tau={}", file["tau_rule"]["tau"])),
        ] {
            let graph = link(&points, &keys);
            let theirs = ["edges", "components"].map(|key| number(&file[field][key]) as usize);
            assert_eq!([graph.edges.len(), finish(graph.pieces()).len()], theirs, "{name} {field}");
        }
    }
}

#[test]
fn shortest_paths_match_scipy() {
    for name in MANIFOLDS {
        let file = reference(name);
        let graph = link(&matrix(&file["points"]), "graph=knn&neighbors=10");
        let table = finish(all_distances(&graph.adjacency()));
        let diameter = table.iter().flat_map(|row| &row[..graph.nodes]).fold(0f32, |most, &it| most.max(it));
        let tolerance = 1e-7 * f64::from(diameter);
        assert_close(&[diameter.into()], &[number(&file["k_rule"]["diameter"])], tolerance);
        let first: Vec<f64> = table[0][..20].iter().map(|&it| it.into()).collect();
        assert_close(&first, &numbers(&file["k_rule"]["from_0_to_first_20"]), tolerance);
    }
}

#[test]
fn the_data_rule_gives_the_reference_hebbian_edges() {
    let file = reference("blobs");
    let graph = link_on(&matrix(&file["grid"]["codebook"]), &matrix(&file["points"]), "graph=data");
    let ends: Vec<usize> = pairs(&graph).into_iter().flat_map(|(from, to)| [from, to]).collect();
    assert_eq!(ends, indices(&file["grid"]["hebbian_edges"]));
}

#[test]
fn the_histogram_rule_and_a_tight_slack_do_not_bridge_a_gap() {
    let prototypes = Matrix::from_values(1, vec![0.0, 1.0, 2.1]);
    let line = (0..=105).map(|tick| f64::from(tick) / 50.0);
    let data = Matrix::from_values(1, line.filter(|x| !(1.3..1.8).contains(x)).collect());
    assert_eq!(pairs(&link_on(&prototypes, &data, "graph=data")), [(0, 1), (1, 2)].into());
    for keys in ["graph=histogram", "graph=data&slack=0.3"] {
        assert_eq!(pairs(&link_on(&prototypes, &data, keys)), [(0, 1)].into(), "{keys}");
    }
}

/// The length of the minimum spanning tree, by Prim's method.
fn spanning_length(points: &Matrix) -> f64 {
    let mut outside: Vec<(usize, f64)> = (1..points.rows()).map(|node| (node, f64::INFINITY)).collect();
    let (mut last, mut total) = (0, 0.0);
    while !outside.is_empty() {
        outside.iter_mut().for_each(|it| it.1 = it.1.min(squared_distance(&points[it.0], &points[last])));
        outside.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (node, gap) = outside.pop().unwrap();
        (last, total) = (node, total + gap.sqrt());
    }
    total
}

proptest! {
    #![proptest_config(cases(20))]

    #[test]
    fn graphs_are_simple_and_only_grow_with_their_setting(seed: u64, count in 9..120usize, dims in 1..5usize) {
        let mut random = Stream::new(seed, Purpose::Data);
        let points = Matrix::from_fn(count, dims, |_, _| random.normal());
        for (key, low, high) in [("graph=knn&neighbors", 2.0, 5.0), ("graph=epsilon&epsilon", 0.4, 0.9), ("graph=tau&tau", 1.5, 3.0)] {
            let [sparse, dense] = [low, high].map(|value| link(&points, &format!("{key}={value}")));
            prop_assert!(pairs(&sparse).is_subset(&pairs(&dense)));
            prop_assert_eq!(pairs(&dense).len(), dense.edges.len());
            prop_assert!(dense.edges.iter().all(|edge| edge.from < edge.to));
        }
        prop_assert_eq!(finish(link(&points, "graph=epsilon").pieces()).len(), 1);
    }

    #[test]
    fn bridges_from_nothing_are_the_minimum_spanning_tree_even_with_ties(seed: u64, count in 2..150usize) {
        let cells = Stream::new(seed, Purpose::Data).permutation(400);
        let points = Matrix::from_fn(count, 2, |row, axis| [cells[row] % 20, cells[row] / 20][axis] as f64);
        let mut graph = Graph { nodes: count, ..Graph::default() };
        finish(bridges::join(&mut graph, &finish(Nodes::from_points(points.clone(), 1.0))));
        prop_assert_eq!(graph.bridges, count - 1);
        assert_close(&[graph.edges.iter().map(|edge| edge.length).sum()], &[spanning_length(&points)], 1e-9);
    }

    #[test]
    fn closed_sets_are_the_null_space_of_the_random_walk(seed: u64, count in 4..40usize, choices in 1..3usize) {
        let mut random = Stream::new(seed, Purpose::Data);
        let points = Matrix::from_fn(count, 1, |_, _| random.normal());
        let lists: Sparse = finish(finish(Nodes::from_points(points, 1.0)).nearest(choices));
        let mut walk = nalgebra::DMatrix::<f64>::identity(count, count) * choices as f64;
        (0..count).for_each(|node| lists.row(node).for_each(|(other, _)| walk[(node, other)] = -1.0));
        prop_assert_eq!(finish(closed_sets(&lists)), count - walk.rank(1e-9));
    }
}
