use super::codebook::codebook_csv;
use super::csv::Dialect;
use super::place::place;
use super::rows::{Gaps, rows_csv};
use super::som_pak::{Units, cod, scaled_dat};
use crate::error::Result;
use crate::numeric::task::finish;
use crate::run::Driver;
use crate::table::ReadOptions;
use crate::testing::{assert_close, open, open_table};

const BIRDS: &str =
    "mass,wing span,unit\n10,100,=1+1\n12,-300,\"a, \"\"b\"\"\"\nNA,5,c\n30,200,c\n34,900,c\n20,0,c\n";

fn trained(preset: &str, table: &str) -> Driver {
    let mut run = open_table(&format!("rows=2&cols=3&steps=2000&{preset}"), table);
    run.complete();
    run
}

fn rows_of(run: &mut Driver) -> String {
    run.rows_csv().unwrap()
}

fn placed(run: &mut Driver, text: &str) -> Result<String> {
    let placed = finish(place(&run.map(), &text.into(), &ReadOptions::default()))?;
    Ok(finish(placed.csv(Dialect::Plain)))
}

/// The numbers in one column of a result. The column is counted from the end of the line, so that commas in
/// quoted cells do not shift it.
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
    for (preset, table) in [
        ("", BIRDS),
        ("holdout=0.3", BIRDS),
        ("missing=keep", BIRDS),
        ("scale=unit", BIRDS),
        ("columns=3c", BIRDS),
        ("decimal=comma", "a;b\n1,250;1\n2,500;2\n3,125;4\n"),
    ] {
        let mut run = trained(preset, table);
        let (new, own) = (placed(&mut run, table).unwrap(), rows_of(&mut run));
        assert_eq!(new.lines().count(), own.lines().count());
        // Only placed rows have the last column, `unusual`.
        let starts_alike = |(own, new): (&str, &str)| own.starts_with(new.rsplit_once(',').unwrap().0);
        assert!(own.lines().zip(new.lines()).all(starts_alike), "{own}{new}");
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
    let csv = finish(codebook_csv(&run.map(), Dialect::Plain)).unwrap();
    let cod = cod(&run.map(), Units::Own).unwrap();
    assert!(
        csv.starts_with("unit,unit_row,unit_col,mass,wing span,radius,cluster,hits,umatrix\n0,0,0,"),
        "{csv}"
    );
    assert!(cod.starts_with("2 hexa 3 2 gaussian\n#n mass wing_span\n"), "{cod}");
    let centers = run.outcome().centers.unwrap().concat();
    for (options, text) in [("columns=iiiffiiii", csv), ("", cod)] {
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
        // The step assigned the row 3 to the same unit as 10, which moved that unit's center too far from 3.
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
        let join = crate::testing::joining(algorithm);
        let mut run = open(&format!("algorithm={}&data=iris{join}", algorithm.id));
        let csv = placed(run.complete(), setosa).unwrap();
        assert!(column(&csv, "distance")[0] >= 0.0, "{csv}");
        assert!(csv.lines().nth(1).unwrap().contains(",setosa"), "{}: {csv}", algorithm.id);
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
    let csv = finish(finish(place(&run.map(), &rows.into(), &options)).unwrap().csv(Dialect::Plain));
    assert_close(&results(&csv, 0), &results(&csv, 1), 1e-9);
}

#[test]
fn the_codebook_has_each_units_group_hits_and_umatrix_value_under_names_of_their_own() {
    let mut run = trained("scale=none", "unit,hits\n1,5\n2,9\n4,2\n7,7\n8,1\n");
    let csv = finish(codebook_csv(&run.map(), Dialect::Plain)).unwrap();
    assert!(
        csv.starts_with("map_unit,unit_row,unit_col,unit,hits,radius,cluster,map_hits,umatrix\n"),
        "{csv}"
    );
    let outcome = run.outcome();
    let (centers, units) = (outcome.centers.unwrap(), outcome.assignments.unwrap());
    let hits = (0..6).map(|unit| units.iter().filter(|&&it| it == Some(unit)).count() as f64);
    assert_eq!(column(&csv, "map_hits"), hits.collect::<Vec<_>>());
    let apart =
        |other: usize| libm::hypot(centers[0][0] - centers[other][0], centers[0][1] - centers[other][1]);
    assert_close(&column(&csv, "umatrix")[..1], &[(apart(1) + apart(3)) / 2.0], 1e-9);
}

#[test]
fn held_out_rows_are_marked() {
    let mut run = open("algorithm=kmeans&units=3&data=iris&holdout=0.2");
    let csv = rows_of(run.complete());
    assert!(csv.lines().next().unwrap().ends_with("predicted_label,cluster,held_out"), "{csv}");
    let marks = column(&csv, "held_out");
    assert_eq!(marks.iter().sum::<f64>(), 30.0);
    assert!((0..120).all(|point| marks[run.data.row_of(point)] == 0.0));
}

#[test]
fn a_table_is_written_back_in_its_own_dialect() {
    let own = |table: &str| finish(rows_csv(&trained("", table).map(), Dialect::Own, Gaps::Left)).unwrap();
    let german = own("Länge;Breite\n39,1;1\n40,5;2\n36,7;4\n");
    assert!(german.starts_with("\u{feff}Länge;Breite;unit;") && german.contains("\n39,1;1;"), "{german}");
    assert!(!german.contains(['.', '"']), "{german}");
    let plain = own("a,b\n39.1,1\n40.5,2\n36.7,4\n");
    assert_eq!(
        german.split_once('\n').unwrap().1.replace(',', ".").replace(';', ","),
        plain.split_once('\n').unwrap().1
    );
    assert!(own("a\tb\n1.5\t1\n2\t3\n").starts_with("a\tb\tunit\t"));
}

#[test]
fn a_row_with_gaps_goes_to_the_unit_nearest_in_its_other_columns_and_is_filled_from_it() {
    let rows = (0..60).map(|row| match row % 2 {
        0 => format!("{},100.{row},True,red\n", row % 5),
        _ => format!("{},200.{row},False,blue\n", 50 + row % 5),
    });
    let table = format!("a,b,ok,hue\n{}52,,,\n2,NA,True,red\n", rows.collect::<String>());
    let mut run = trained("algorithm=som&missing=keep&columns=4c", &table);
    let csv = finish(rows_csv(&run.map(), Dialect::Plain, Gaps::Filled)).unwrap();
    let outcome = run.outcome();
    let (centers, unit) = (outcome.centers.unwrap(), outcome.assignments.unwrap()[60].unwrap());
    assert!(centers.iter().all(|center| (center[0] - 52.0).abs() >= (centers[unit][0] - 52.0).abs()));
    assert_close(&column(&csv, "b")[60..61], &[centers[unit][1]], 1e-3);
    assert_close(&column(&csv, "b")[60..], &[200.3, 100.3], 5.0);
    assert!(csv.lines().nth(61).unwrap().contains(",False,blue,"), "{csv}");
    assert_eq!(column(&csv, "filled_cells")[59..], [0.0, 3.0, 1.0]);
    assert!(rows_of(&mut run).contains("\n52,,,,"));
    let dropping = finish(rows_csv(&trained("", &table).map(), Dialect::Plain, Gaps::Filled));
    assert_eq!(dropping.unwrap_err().fixes[0].changes, "missing=keep");
}

#[test]
fn pca_places_a_row_with_a_gap_on_its_plane() {
    let table =
        crate::testing::table_of(25, 3, |row, column| [row % 5, row / 5, row % 5 + row / 5][column] as f64);
    let mut run = open_table("algorithm=pca&missing=keep", &table);
    let csv = placed(run.complete(), "v0,v1,v2\n4,3,\n4,3,7\n").unwrap();
    for name in ["embedding_x", "embedding_y"] {
        assert_close(&column(&csv, name)[..1], &column(&csv, name)[1..], 1e-6);
    }
}

#[test]
fn new_rows_are_coded_like_the_training_table() {
    let table = "n,ok,hue\n1,yes,red\n2,no,blue\n-1,no,red\n4,yes,green\n5,no,blue\n";
    let mut run = trained("columns=3c&missing_codes=-1", table);
    let expected = results(&rows_of(&mut run), 3);
    for text in ["hue;N;OK\ngreen;4;TRUE\n", "4,1,green\n"] {
        assert_eq!(results(&placed(&mut run, text).unwrap(), 0), expected, "{text}");
    }
    let csv = placed(&mut run, "n,ok,hue\n4,yes,green\n4,yes,pink\n-1,yes,red\n").unwrap();
    assert_eq!(
        column(&csv, "distance").iter().map(|it| it.is_nan()).collect::<Vec<_>>(),
        [false, true, true]
    );
}

#[test]
fn the_scaled_pair_gives_another_program_our_units() {
    let mut run = open("algorithm=som&data=wine&holdout=0.1");
    let map = run.complete().map();
    let vectors = |text: String| -> Vec<Vec<f64>> {
        text.lines()
            .skip(2)
            .map(|line| line.split(' ').take(13).map(|it| it.parse().unwrap()).collect())
            .collect()
    };
    let centers = vectors(cod(&map, Units::Scaled).unwrap());
    let nearest = |row: &Vec<f64>| {
        let distance = |unit: &usize| crate::numeric::matrix::squared_distance(row, &centers[*unit]);
        (0..centers.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    let theirs: Vec<_> = vectors(finish(scaled_dat(&map.data)).unwrap()).iter().map(nearest).collect();
    assert_eq!(theirs, run.outcome().assignments.unwrap());
}
