use super::{place, rows};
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
    finish(rows(run.snapshot(), run.table.clone()))
}

fn placed(run: &mut Run, text: &str) -> Result<String> {
    finish(place(run.snapshot(), text.into())).map(|(csv, _)| csv)
}

/// The unit, its row and column, the distance, the cluster and the density of a row.
fn results(csv: &str, row: usize) -> Vec<f64> {
    let mut cells: Vec<_> =
        csv.lines().nth(row + 1).unwrap().rsplit(',').take(6).map(|cell| cell.parse().unwrap()).collect();
    cells.reverse();
    cells
}

#[test]
fn rows_keep_their_cells_and_order_and_gain_their_results() {
    let mut run = trained("scale=none", BIRDS);
    let (csv, outcome) = (rows_of(&mut run), run.outcome());
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!(lines[0], "mass,wing span,unit,map_unit,unit_row,unit_col,distance,cluster,log_density");
    assert!(
        lines[1].starts_with("10,100,'=1+1,") && lines[2].starts_with("12,-300,\"a, \"\"b\"\"\","),
        "{csv}"
    );
    assert_eq!(lines[3], "NA,5,c,,,,,,");
    let unit = outcome.assignments.unwrap()[3].unwrap();
    let center = &outcome.centers.unwrap()[unit];
    let distance = libm::hypot(center[0] - 30.0, center[1] - 200.0);
    let expected = [
        unit as f64,
        (unit / 3) as f64,
        (unit % 3) as f64,
        distance,
        outcome.clusters.unwrap()[unit] as f64 + 1.0,
    ];
    assert_close(&results(&csv, 3)[..5], &expected, 1e-9);
}

#[test]
fn the_density_is_per_volume_in_the_tables_own_units() {
    let density = |table: &str| results(&rows_of(&mut trained("", table)), 0)[5];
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
    let (csv, cod) = (run.codebook_csv().unwrap(), run.codebook_cod().unwrap());
    assert!(csv.starts_with("unit,unit_row,unit_col,mass,wing span,radius\n0,0,0,"), "{csv}");
    assert!(cod.starts_with("2 hexa 3 2 gaussian\n#n mass wing_span\n"), "{cod}");
    let centers = run.outcome().centers.unwrap().concat();
    for (options, text) in [("columns=iiiffi", csv), ("", cod)] {
        assert_eq!(
            finish(open_table(options, &text).table.unwrap().features()).unwrap().values.values(),
            centers
        );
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
