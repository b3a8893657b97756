//! Tests that every iteratively optimized embedding must pass.

use crate::analysis::forces::forces;
use crate::analysis::placement::embed;
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::order::ascending;
use crate::numeric::task::finish;
use crate::preset::edit::Change;
use crate::run::Driver;
use crate::testing::{bits, open, open_table, refusal, table_of};

const METHODS: [&str; 6] = ["tsne", "umap", "mds", "sammon", "cca", "cca&distances=graph"];

fn map(run: &mut Driver) -> Matrix {
    run.model().embedding.clone().unwrap()
}

fn by_distance(map: &Matrix, from: &[f64]) -> Vec<usize> {
    ascending(&map.iter().map(|position| squared_distance(position, from)).collect::<Vec<_>>())
}

#[test]
fn repeated_rows_share_a_place_and_pieces_are_no_obstacle() {
    for method in METHODS {
        let mut run = open(&format!("algorithm={method}&data=iris"));
        assert!(run.complete().outcome().measures["trustworthiness"] > 0.95, "{method}");
        assert_eq!(map(&mut run)[101], map(&mut run)[142]);
    }
}

#[test]
fn three_rows_or_rows_on_a_line_give_a_finite_map() {
    for method in METHODS {
        for table in [
            table_of(3, 2, |row, col| (row * (row + col)) as f64 + 0.5),
            table_of(40, 3, |row, _| row as f64 * 0.37),
        ] {
            let map = map(open_table(&format!("algorithm={method}"), &table).complete());
            assert!(map.values().iter().all(|it| it.is_finite()) && map[0] != map[1], "{method}");
        }
    }
}

#[test]
fn held_out_rows_land_among_their_own_kind() {
    for method in METHODS {
        for quantizer in ["none", "kmeans&units=40"] {
            let mut run = open(&format!("algorithm={method}&data=wine&holdout=0.25&quantizer={quantizer}"));
            let trained = run.complete().map();
            let (data, known) = (&trained.data, map(&mut run));
            let placed = finish(embed(&trained, &data.held_out)).unwrap().positions;
            let classes = placed.iter().map(|position| data.classes[by_distance(&known, position)[0]]);
            let right = classes.zip(&data.held_out_classes).filter(|(ours, own)| ours == *own).count();
            // Always guessing the most common class would score 40%.
            assert!(right as f64 > 0.8 * placed.rows() as f64, "{method} {quantizer}: {right}");
            let alone = finish(embed(&trained, &data.held_out.select(&[7]))).unwrap().positions;
            assert_eq!(alone[0], placed[7]);
        }
    }
}

#[test]
fn a_dragged_point_returns_to_its_neighbors() {
    for method in &METHODS[..4] {
        for point in [0, 70, 160] {
            let mut run = open(&format!("algorithm={method}&data=wine"));
            let before = map(run.complete());
            let end = run.step;
            let neighbors = by_distance(&before, &before[point])[1..6].to_vec();
            let gap = |map: &Matrix| {
                neighbors.iter().map(|&it| squared_distance(&map[it], &map[point]).sqrt()).sum::<f64>()
            };
            let outward = [0, 1].map(|axis| {
                let (low, high) = before.column_range(axis);
                0.7 * (2.0 * before[point][axis] - low - high).signum()
            });
            run.edit(Change::Drag { unit: point, to: outward }).unwrap();
            let dragged = gap(&map(run.go_to(end)));
            assert!(gap(&map(run.complete())) < dragged / 3.0, "{method} {point}");
            assert_eq!(bits(&mut run), bits(open(&run.preset.to_string()).complete()));
        }
    }
}

#[test]
fn at_rest_the_pull_and_the_push_cancel() {
    for method in ["tsne&steps=2000", "mds&tolerance=0", "sammon&tolerance=0&steps=1000"] {
        let map = open(&format!("algorithm={method}&data=wine")).complete().map();
        let (mut left_over, mut pulls) = (0.0, 0.0);
        for node in 0..178 {
            let it = finish(forces(&map, node)).unwrap();
            left_over += libm::hypot(it.pull[0] + it.push[0], it.pull[1] + it.push[1]);
            pulls += libm::hypot(it.pull[0], it.pull[1]);
        }
        assert!(left_over < 0.02 * pulls, "{method}: {left_over} of {pulls}");
    }
}

#[test]
fn too_many_rows_are_refused_with_a_quantizer_as_the_way_out() {
    for (method, most) in METHODS.into_iter().zip([50_000, 50_000, 5000, 5000, 5000, 5000]) {
        let error = refusal(&format!("algorithm={method}&data=sphere&samples={}", most + 1));
        assert!(error.message.contains("Quantize the data first"), "{error}");
    }
}
