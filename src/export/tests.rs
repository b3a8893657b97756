use super::codebook::{codebook_cod, codebook_csv};
use super::place::place;
use super::rows::rows_csv;
use crate::data::table::ReadOptions;
use crate::error::Result;
use crate::numeric::task::finish;
use crate::run::Run;
use crate::testing::{assert_close, open, open_table};

const BIRDS: &str =
    "mass,wing span,unit\n10,100,=1+1\n12,-300,\"a, \"\"b\"\"\"\nNA,5,c\n30,200,c\n34,900,c\n20,0,c\n";

fn trained(preset: &str, table: &str) -> Run {
    let mut run = open_table(&format!("rows=2&cols=3&steps=2000&{preset}"), table);
    run.complete();
    run
}

fn rows_of(run: &mut Run) -> String {
    finish(rows_csv(&run.map())).unwrap()
}

fn placed(run: &mut Run, text: &str) -> Result<String> {
    let placed = finish(place(&run.map(), &text.into(), &ReadOptions::default()))?;
    Ok(finish(placed.csv()))
}

/// The numbers in one column of a result, counted from its end so that quoted commas do no harm.
fn column(csv: &str, name: &str) -> Vec<f64> {
    let mut lines = csv.lines();
    let at = lines.next().unwrap().rsplit(',').position(|held| held == name).expect(name);
    lines.map(|line| line.rsplit(',').nth(at).unwrap().parse().unwrap_or(f64::NAN)).collect()
}

/// The unit's row and column, the distance, the cluster and the density of a row.
fn results(csv: &str, row: usize) -> [f64; 5] {
    ["unit_row", "unit_col", "distance", "cluster", "log_density"].map(|name| column(csv, name)[row])
}

#[test]
fn rows_keep_their_cells_and_order_and_gain_their_results() {
    let mut run = trained("scale=none", BIRDS);
    let (csv, outcome) = (rows_of(&mut run), run.outcome());
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!(
        lines[0],
        "mass,wing span,unit,map_unit,unit_row,unit_col,distance,cluster,log_density,predicted_label"
    );
    assert!(
        lines[1].starts_with("10,100,'=1+1,") && lines[2].starts_with("12,-300,\"a, \"\"b\"\"\","),
        "{csv}"
    );
    assert_eq!(lines[3], "NA,5,c,,,,,,,");
    let unit = outcome.assignments.unwrap()[3].unwrap();
    let center = &outcome.centers.unwrap()[unit];
    let distance = libm::hypot(center[0] - 30.0, center[1] - 200.0);
    let expected =
        [(unit / 3) as f64, (unit % 3) as f64, distance, outcome.clusters.unwrap()[unit] as f64 + 1.0];
    assert_close(&results(&csv, 3)[..4], &expected, 1e-9);
}

#[test]
fn the_density_is_per_volume_in_the_tables_own_units() {
    let density = |table: &str| results(&rows_of(&mut trained("", table)), 0)[4];
    let gap = density("a,b\n1,5\n2,9\n4,2\n7,7\n") - density("a,b\n1024,5\n2048,9\n4096,2\n7168,7\n");
    assert_close(&[gap], &[libm::log(1024.0)], 1e-9);
}

#[test]
fn placing_the_training_rows_gives_their_own_results() {
    for (preset, table) in
        [("", BIRDS), ("holdout=0.3", BIRDS), ("decimal=comma", "a;b\n1,250;1\n2,500;2\n3,125;4\n")]
    {
        let mut run = trained(preset, table);
        assert_eq!(placed(&mut run, table).unwrap(), rows_of(&mut run));
    }
}

#[test]
fn new_columns_are_matched_by_name_or_else_by_order() {
    let mut run = trained("", BIRDS);
    let expected = results(&rows_of(&mut run), 3);
    for text in ["Wing_Span;age;MASS\n200;7;30\n", "30,200\n", "x,y\n30,200\n", "wren 30 200\n"] {
        assert_eq!(results(&placed(&mut run, text).unwrap(), 0), expected, "{text}");
    }
    assert!(
        placed(&mut run, "mass,age\n30,200\n")
            .unwrap_err()
            .message
            .contains("\"wing span\", which the new rows lack")
    );
    assert!(placed(&mut run, "1e90,1\n").unwrap_err().message.contains("Row 1 is too far"));

    let mut unnamed = trained("", "a,1,5\nb,2,9\na,4,2\n");
    assert_eq!(results(&placed(&mut unnamed, "2,9\n").unwrap(), 0), results(&rows_of(&mut unnamed), 1));
}

#[test]
fn a_codebook_reads_back_as_its_centers() {
    let mut run = trained("lattice=hexagonal", BIRDS);
    let csv = codebook_csv(&run.map()).unwrap();
    let cod = codebook_cod(&run.map()).unwrap();
    assert!(csv.starts_with("unit,unit_row,unit_col,mass,wing span,radius\n0,0,0,"), "{csv}");
    assert!(cod.starts_with("2 hexa 3 2 gaussian\n#n mass wing_span\n"), "{cod}");
    let centers = run.outcome().centers.unwrap().concat();
    for (options, text) in [("columns=iiiffi", csv), ("", cod)] {
        let data = open_table(&format!("scale=none&{options}"), &text).data;
        let read: Vec<f64> = data.points.iter().flat_map(|point| data.scaling.to_own(point)).collect();
        assert_close(&read, &centers, 1e-9);
    }
}

#[test]
fn a_distribution_exports_its_points() {
    let csv = rows_of(open("algorithm=som&samples=7&steps=10").complete());
    assert!(csv.starts_with("x,y,unit,") && csv.lines().count() == 8, "{csv}");
}

#[test]
fn rows_go_with_the_final_codebook_and_not_the_one_before() {
    let mut seen = false;
    for seed in 1..20 {
        let preset = format!("algorithm=kmeans&units=2&steps=1&start=random&scale=none&seed={seed}");
        let outcome = open_table(&preset, "x\n0\n3\n10\n").complete().outcome();
        let (centers, units) = (outcome.centers.unwrap().concat(), outcome.assignments.unwrap());
        // The step put 3 with 10, which took their center too far away from it.
        seen |= centers == [0.0, 6.5];
        assert!(units[0] == units[1] && units[1] != units[2], "{centers:?}: {units:?}");
    }
    assert!(seen);
}

#[test]
fn pca_projects_new_rows_beyond_its_training_rows() {
    // The rows lie along (3, 4) / 5 through (30, 40), and off it by ±1 along (-4, 3) / 5.
    let table = "x,y\n23.2,32.6\n24.8,31.4\n35.2,48.6\n36.8,47.4\n";
    let csv =
        placed(open_table("algorithm=pca&scale=none", table).complete(), "x,y\n630,840\n26,43\n").unwrap();
    let lengths = |name| column(&csv, name).iter().map(|value| value.abs()).collect::<Vec<_>>();
    assert_close(&lengths("embedding_x"), &[1000.0, 0.0], 1e-6);
    assert_close(&lengths("embedding_y"), &[0.0, 5.0], 1e-6);
    assert_close(&column(&csv, "distance"), &[0.0, 0.0], 1e-6);
}

#[test]
fn a_graph_method_places_a_row_between_its_neighbors() {
    let grid = (0..144).map(|at| format!("{},{},{}\n", at % 12, at / 12, 2 * (at % 12)));
    let table = format!("x,y,z\n{}", grid.collect::<String>());
    for algorithm in ["isomap", "lle", "eigenmaps", "isotop"] {
        let mut run = open_table(&format!("algorithm={algorithm}&scale=none&neighbors=12"), &table);
        // Two rows of the table, and the point halfway between them.
        let csv = placed(run.complete(), "x,y,z\n5,5,10\n6,5,12\n5.5,5,11\n").unwrap();
        let [xs, ys] = ["embedding_x", "embedding_y"].map(|name| column(&csv, name));
        let gap = |a: usize, b: usize| libm::hypot(xs[a] - xs[b], ys[a] - ys[b]);
        assert!(gap(2, 0) > 0.0 && gap(2, 1) > 0.0, "{algorithm} snaps to a row: {csv}");
        assert!(gap(2, 0) < gap(0, 1) && gap(2, 1) < gap(0, 1), "{algorithm}: {csv}");
        assert_close(&column(&csv, "distance"), &[0.0, 0.0, 1.25f64.sqrt()], 1e-9);
    }
}

#[test]
fn every_method_gives_a_new_row_a_distance_and_a_label() {
    let setosa = "5.0,3.5,1.45,0.25\n";
    for algorithm in crate::algorithms::all() {
        let join = if algorithm.capabilities.output == crate::algorithms::Output::GraphEmbedding {
            "&join=yes"
        } else {
            ""
        };
        let mut run = open(&format!("algorithm={}&data=iris{join}", algorithm.id));
        let csv = placed(run.complete(), setosa).unwrap();
        assert!(column(&csv, "distance")[0] >= 0.0, "{csv}");
        assert!(csv.trim_end().ends_with("setosa"), "{}: {csv}", algorithm.id);
    }
}

#[test]
fn new_rows_take_the_training_tables_decimal_mark_where_theirs_is_in_doubt() {
    let mut run = trained("", "Preis;Menge\n1.200,5;1\n5.400,0;2\n3.100,5;4\n2.000,0;3\n");
    let expected = results(&rows_of(&mut run), 1);
    assert_eq!(results(&placed(&mut run, "Preis;Menge\n5.400;2\n").unwrap(), 0), expected);
    assert_eq!(results(&placed(&mut run, "Preis,Menge\n5400.0,2\n").unwrap(), 0), expected);
}

#[test]
fn a_gap_in_a_new_row_is_left_out_or_takes_the_training_mean() {
    let mut run = trained("", "a,b\n1,10\n2,20\n3,60\n");
    let rows = "a,b\n1,\n1,30\n";
    assert!(column(&placed(&mut run, rows).unwrap(), "distance")[0].is_nan());
    let mut options = ReadOptions::default();
    options.answer("missing", "mean").unwrap();
    let csv = finish(finish(place(&run.map(), &rows.into(), &options)).unwrap().csv());
    assert_close(&results(&csv, 0), &results(&csv, 1), 1e-9);
}
