use crate::algorithms::quantize;
use crate::analysis::quality::compare;
use crate::error::Error;
use crate::numeric::matrix::Matrix;
use crate::numeric::task::finish;
use crate::testing::reference::{matrix, reference, table};
use crate::testing::{assert_close, open, open_table, refusal, trained, try_open};

const GRAPH_METHODS: [&str; 4] = ["lle", "eigenmaps", "isotop", "isomap"];

fn table_refusal(preset: &str, points: &Matrix) -> Error {
    let failure = try_open(preset, Some(&table(points))).map(|mut run| run.go_to(u64::MAX).failure.clone());
    failure.unwrap_or_else(Some).unwrap()
}

#[test]
fn any_quantizer_goes_with_any_rule_and_any_embedding() {
    for quantizer in quantize::ALGORITHMS {
        let brief = if quantizer.step_name == "sample" { "&vq_steps=5000" } else { "" };
        let first = format!("data=s-curve&samples=400&quantizer={}&units=40{brief}", quantizer.id);
        let rules = ["knn", "epsilon", "tau", "data", "histogram"];
        let rest =
            GRAPH_METHODS.iter().flat_map(|id| rules.map(|rule| format!("{id}&graph={rule}&join=yes")));
        for keys in rest.chain(["pca".into()]) {
            let mut run = open(&format!("{first}&algorithm={keys}"));
            let model = run.complete().model();
            let (centers, map) = (model.centers.as_ref().unwrap(), model.embedding.as_ref().unwrap());
            assert_eq!((map.rows(), model.center_embedding.as_ref().unwrap().rows()), (400, centers.rows()));
            let rows: Vec<usize> = (0..40).collect();
            let trustworthiness = finish(compare(&run.data.points, map, &rows, 10)).trustworthiness;
            assert!(trustworthiness > 0.7, "{first} {keys}: {trustworthiness}");
        }
    }
}

#[test]
fn a_quantized_roll_unrolls_with_every_row_placed() {
    let outcome = trained("algorithm=isotop&data=swiss-roll&samples=5000&quantizer=kmeans");
    let measures = &outcome.measures;
    assert!(measures["trustworthiness"] > 0.99 && measures["continuity"] > 0.99, "{measures:?}");
    assert_eq!((measures["shortcuts"], measures["topographic_error"]), (0.0, 0.0));
    assert_eq!((outcome.embedding.unwrap().len(), outcome.centers.unwrap().len()), (5000, 300));
}

#[test]
fn a_lattice_or_too_many_neighbors_cut_across_the_roll() {
    let shortcuts =
        |keys: &str| trained(&format!("data=swiss-roll&samples=1000&{keys}")).measures["shortcuts"];
    assert_eq!(shortcuts("algorithm=eigenmaps&neighbors=8"), 0.0);
    assert!(shortcuts("algorithm=eigenmaps&neighbors=30") > 0.0);
    assert!(shortcuts("algorithm=som&rows=16&cols=16") > 0.0);
}

#[test]
fn the_stages_show_in_order_and_the_first_is_the_quantizer_on_its_own() {
    let mut run =
        open("algorithm=lle&data=s-curve&quantizer=neural-gas&units=50&vq_steps=3000&graph=knn&neighbors=8");
    let mut stages = Vec::new();
    while !run.finished() {
        let model = run.go_to(run.step + 1).model();
        stages.push((model.phase.clone(), model.graph.is_some(), model.embedding.is_some()));
    }
    stages.dedup();
    let expected = [
        ("Placing units", false, false),
        ("Linking neighbors", true, false),
        ("Solving for the axes", true, true),
        ("Settled", true, true),
    ];
    assert_eq!(stages, expected.map(|(phase, graph, map)| (phase.to_string(), graph, map)));
    assert_eq!(
        run.outcome().centers,
        trained("algorithm=neural-gas&data=s-curve&units=50&steps=3000").centers
    );
}

#[test]
fn a_graph_in_pieces_is_shown_and_its_fix_is_the_smallest_that_works() {
    let error = refusal("algorithm=eigenmaps&data=iris&scale=none");
    assert!(error.message.starts_with("The graph is in 2 pieces (99 and 50 nodes)"), "{error}");
    assert_eq!(error.fixes[0].changes, "neighbors=25");
    assert!(open("algorithm=isomap&data=iris").go_to(u64::MAX).model().graph.is_some());
    for (rest, key, value, notch) in [
        ("algorithm=isomap&data=iris", "neighbors", 3.0, 1.0),
        ("algorithm=eigenmaps&data=wine&mutual=yes", "neighbors", 3.0, 1.0),
        ("algorithm=eigenmaps&data=swiss-roll&samples=500&graph=epsilon", "epsilon", 0.01, 0.01),
        ("algorithm=isotop&steps=2&data=s-curve&samples=200&graph=tau", "tau", 1.5, 0.01),
    ] {
        let error = refusal(&format!("{rest}&{key}={value}"));
        let least: f64 = error.fixes[0].changes.strip_prefix(&format!("{key}=")).unwrap().parse().unwrap();
        open(&format!("{rest}&{key}={least}")).complete();
        assert_eq!(refusal(&format!("{rest}&{key}={}", least - notch)).key.unwrap(), key);
        open(&format!("{rest}&{key}={value}&{}", error.fixes[1].changes)).complete();
    }
    let hebbian = "algorithm=lle&data=linked-rings&quantizer=kmeans&units=40";
    refusal(hebbian)
        .fixes
        .iter()
        .for_each(|fix| assert!(trained(&format!("{hebbian}&{}", fix.changes)).embedding.is_some()));
}

#[test]
fn the_neighbors_that_lle_offers_unroll_the_sheet() {
    for data in ["swiss-roll", "s-curve", "swiss-hole", "trefoil"] {
        let trustworthiness = |seed: u64| {
            let rest = format!("algorithm=lle&data={data}&samples=2000&slow_motion=no&seed={seed}");
            let fix = &refusal(&format!("{rest}&neighbors=3")).fixes[0];
            trained(&format!("{rest}&{}", fix.changes)).measures["trustworthiness"]
        };
        // With the fewest neighbors that connect the graph, this would be about 0.95.
        let mean = crate::numeric::mean(&[1, 2, 3, 4].map(trustworthiness));
        assert!(mean > 0.98, "{data}: {mean}");
    }
}

#[test]
fn copies_share_a_place_and_change_nothing_else() {
    let points = matrix(&reference("wine_z")["points"]);
    let rows: Vec<usize> = [0; 30].into_iter().chain(0..178).chain([7]).collect();
    for id in GRAPH_METHODS {
        let preset = format!("algorithm={id}&scale=none&steps=30");
        let plain = open_table(&preset, &table(&points)).complete().model().embedding.clone().unwrap();
        let mut run = open_table(&preset, &table(&points.select(&rows)));
        assert_close(
            run.complete().model().embedding.as_ref().unwrap().values(),
            plain.select(&rows).values(),
            1e-5,
        );
        assert!(run.notes().iter().any(|note| note.text.starts_with("31 repeated points")));
    }
}

#[test]
fn a_copy_is_not_its_own_neighbor() {
    let points = Matrix::from_rows(&[[0.0, 0.0], [0.0, 0.0], [1.0, 0.0], [0.0, 2.0], [3.0, 3.0]]);
    let model = open_table("algorithm=lle&neighbors=2&scale=none", &table(&points)).complete().model();
    for node in 0..5 {
        let weights = model.weights.as_ref().unwrap().of(node);
        assert!(weights.iter().all(|&(neighbor, _)| points[neighbor] != points[node]));
        assert_close(&[weights.iter().map(|it| it.1).sum()], &[1.0], 1e-12);
    }
}

#[test]
fn with_two_distinct_points_a_quantizer_offers_only_fixes_that_work() {
    let two = Matrix::from_fn(40, 2, |row, col| (row % 2 + col) as f64);
    for quantizer in quantize::ALGORITHMS.iter().map(|it| it.id) {
        for id in GRAPH_METHODS {
            let error = table_refusal(&format!("algorithm={id}&quantizer={quantizer}"), &two);
            assert!(error.message.contains("3 distinct") && error.fixes.is_empty(), "{error}");
        }
        for preset in [format!("algorithm={quantizer}"), format!("algorithm=pca&quantizer={quantizer}")] {
            let fix = &table_refusal(&preset, &two).fixes[0];
            open_table(&format!("{preset}&{}", fix.changes), &table(&two)).complete();
        }
    }
}

#[test]
fn too_few_points_for_the_neighbors_are_named() {
    let five = Matrix::from_fn(5, 2, |row, col| (row * row + col * row) as f64);
    for id in GRAPH_METHODS {
        let error = table_refusal(&format!("algorithm={id}&neighbors=5"), &five);
        assert!(error.message.contains("at most 4") && error.fixes[0].changes == "neighbors=4", "{error}");
        open_table(&format!("algorithm={id}"), &table(&five)).complete();
        assert!(
            table_refusal(&format!("algorithm={id}"), &five.select(&[0, 1, 0, 1]))
                .message
                .contains("3 distinct")
        );
    }
}

#[test]
fn a_constant_column_changes_nothing() {
    let points = matrix(&reference("s_curve")["points"]);
    let padded =
        Matrix::from_fn(points.rows(), 4, |row, col| if col == 0 { 7.5 } else { points[row][col - 1] });
    for keys in ["lle", "eigenmaps", "isotop&steps=5", "isomap", "pca"] {
        let map = |points| {
            open_table(&format!("algorithm={keys}"), &table(points))
                .complete()
                .model()
                .embedding
                .clone()
                .unwrap()
        };
        assert_close(map(&padded).values(), map(&points).values(), 1e-9);
    }
}

#[test]
fn collinear_points_keep_their_order_and_get_a_note() {
    let line = Matrix::from_fn(200, 3, |row, col| {
        (row as f64 + 0.3 * libm::sin(row as f64)) * [1.0, -2.0, 0.3][col]
    });
    for keys in ["lle", "eigenmaps&weights=heat", "isomap", "pca", "isotop"] {
        let mut run = open_table(&format!("algorithm={keys}"), &table(&line));
        let map = run.complete().model().embedding.clone().unwrap();
        assert!(run.notes().iter().any(|note| note.text.contains("lies on a line")), "{keys}");
        assert!(run.outcome().measures["continuity"] > 0.99, "{keys}");
        let first: Vec<f64> = map.iter().step_by(10).map(|point| point[0] * map[199][0].signum()).collect();
        assert!(keys == "isotop" || first.is_sorted(), "{keys}");
        assert!(!["isomap", "pca"].contains(&keys) || map.iter().all(|point| point[1] == 0.0), "{keys}");
    }
}

#[test]
fn axes_that_are_equally_good_get_a_note() {
    let simplex = Matrix::from_fn(30, 30, |row, col| f64::from(row == col));
    for id in ["lle", "eigenmaps", "isomap"] {
        let mut run = open_table(&format!("algorithm={id}&neighbors=29&scale=none"), &table(&simplex));
        assert!(run.complete().notes().iter().any(|note| note.text.contains("equally good")), "{id}");
    }
}

#[test]
fn too_much_is_refused_at_once_with_a_way_out_that_opens() {
    for preset in
        ["algorithm=isotop&samples=5001", "algorithm=lle&samples=50001", "algorithm=isomap&graph=data"]
    {
        let error = try_open(preset, None).err().unwrap();
        assert!(error.fixes[0].changes.starts_with("quantizer=kmeans"), "{error}");
        open(&format!("{preset}&{}", error.fixes[0].changes));
    }
    assert!(
        refusal("algorithm=eigenmaps&graph=epsilon&epsilon=9").message.contains("limit of 500,000 edges")
    );
}

#[test]
fn ten_thousand_points_embed_in_short_slices_with_progress() {
    let mut run = open("algorithm=lle&data=swiss-roll&samples=10000");
    let mut phases = Vec::new();
    while !run.advance(u64::MAX) {
        phases.extend(run.busy().map(|busy| busy.phase));
    }
    for phase in ["Finding neighbors", "Finding the weights", "Factoring the matrix"] {
        assert!(phases.iter().filter(|&&it| it == phase).count() >= 3, "{phase}");
    }
    assert!(run.outcome().measures["trustworthiness"] > 0.99);
}
