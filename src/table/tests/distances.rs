use super::{assert_noted, fix_of, problem, read, table, warnings};
use crate::api::{Data, Run, SavedMap};
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::task::finish;
use crate::table::entry::Entry;
use crate::table::{ReadOptions, Sheet, Table, TableFile};
use crate::testing::{assert_close, open_table};

const NAMES: [&str; 6] = ["Ash", "Box", "Elm", "Fir", "Oak", "Yew"];
const TOWNS: [[f64; 2]; 6] =
    [[0.0, 0.0], [30.5, 4.0], [12.0, 50.25], [70.0, 61.0], [45.0, 22.0], [90.0, 8.5]];

/// City-block distances, which no coordinates reproduce.
fn distances() -> Matrix {
    Matrix::from_fn(6, 6, |i, j| (TOWNS[i][0] - TOWNS[j][0]).abs() + (TOWNS[i][1] - TOWNS[j][1]).abs())
}

/// Writes the cells that `cell` gives, with names at the top or at the side.
fn written(cell: impl Fn(usize, usize) -> Option<String>, [top, side]: [bool; 2], separator: &str) -> String {
    let corner = if side { separator } else { "" };
    let mut text = if top { format!("{corner}{}\n", NAMES.join(separator)) } else { String::new() };
    for (i, name) in NAMES.iter().enumerate() {
        let cells = side.then(|| name.to_string()).into_iter().chain((0..6).filter_map(|j| cell(i, j)));
        text += &(cells.collect::<Vec<_>>().join(separator) + "\n");
    }
    text
}

fn whole(values: &Matrix) -> String {
    written(|i, j| Some(values[i][j].to_string()), [true; 2], ",")
}

#[track_caller]
fn assert_read(text: &str, is_named: bool) {
    let table = table(text, "").unwrap();
    assert_eq!(table.distances(), Some(&distances()), "{text}");
    let names: Vec<_> = (0..6).map(|row| table.row(row).next().unwrap().into_owned()).collect();
    assert_eq!(names, if is_named { NAMES } else { ["1", "2", "3", "4", "5", "6"] }, "{text}");
    let again = finish(Table::read_as(&text.into(), &table.reading())).unwrap();
    assert_eq!((again.distances(), again.reading()), (table.distances(), table.reading()), "{text}");
}

#[test]
fn every_way_to_write_a_matrix_gives_the_same_distances() {
    let values = distances();
    let parts: [fn(usize, usize) -> bool; 3] = [|_, _| true, |i, j| i > j, |i, j| i < j];
    for (separator, mark) in [(",", "."), (";", ","), ("\t", "."), ("\t", ","), (" ", "."), ("|", ".")] {
        for sides in [[true, true], [true, false], [false, true], [false, false]] {
            for is_given in parts {
                for (diagonal, unused) in [
                    (Some("0"), Some("")),
                    (Some("0"), Some("0")),
                    (Some("0"), None),
                    (Some("-"), Some("")),
                    (Some("NA"), Some("NA")),
                    (Some(""), Some("")),
                    (None, None),
                ] {
                    // Only spaces can close up around the diagonal of a whole matrix.
                    if diagonal.is_none() && is_given(0, 1) && is_given(1, 0) && separator != " " {
                        continue;
                    }
                    let cell = |i: usize, j: usize| match i == j {
                        true => diagonal.map(Into::into),
                        false if is_given(i, j) => Some(values[i][j].to_string().replace('.', mark)),
                        false => unused.map(Into::into),
                    };
                    assert_read(&written(cell, sides, separator), sides != [false; 2]);
                }
            }
        }
    }
}

#[test]
fn titles_counts_and_the_triangle_that_r_prints_are_understood() {
    let values = distances();
    assert_read(&format!("Road distances in km\n\n{}", whole(&values).replacen(',', "town,", 1)), true);
    assert_read(&format!("6\n{}", written(|i, j| Some(values[i][j].to_string()), [false, true], "  ")), true);
    let lower = written(|i, j| (i > j).then(|| values[i][j].to_string()), [true; 2], " ");
    assert_read(&lower.replacen(" Yew", "", 1).replace("\nAsh\n", "\n"), true);
    let numbered = (0..6).fold(whole(&values), |text, at| text.replace(NAMES[at], &(at + 1).to_string()));
    assert_read(&numbered, false);
}

#[test]
fn a_workbook_and_a_matrix_of_numbers_hold_distances_too() {
    let values = distances();
    let mut sheet = Sheet::default();
    for (row, name) in NAMES.into_iter().enumerate() {
        sheet.push(row, 0, Entry::Text(name));
        (0..row).for_each(|column| sheet.push(row, column + 1, Entry::Number(values[row][column])));
    }
    let labels = ["1", "1", "1", "2", "2", "2"].map(Into::into).into();
    let matrix =
        crate::table::Matrix { values: values.values().into(), columns: 6, labels, names: Vec::new() };
    for file in [TableFile::of_sheet(sheet, String::new()), TableFile::of_matrix(matrix).unwrap()] {
        let table = finish(Table::read(&file, &ReadOptions::default())).unwrap();
        assert_eq!(table.distances(), Some(&values));
        let saved = finish(Table::read_as(&file.to_text().as_ref().into(), &table.reading())).unwrap();
        assert_eq!(saved.distances(), Some(&values));
    }
}

#[test]
fn rounding_is_averaged_and_a_real_asymmetry_stays_a_table() {
    let mut values = distances();
    values[0][1] += 0.5;
    assert_eq!(table(&whole(&values), "").unwrap().distances().unwrap()[1][0], 34.75);
    assert_noted(&read(&whole(&values), ""), "differ slightly for 1 pair");
    values[0][1] = 50.0;
    let features = read(&whole(&values), "");
    assert_eq!(features.names, NAMES);
    assert_noted(&features, "not symmetric: \"Ash\" and \"Box\" have both 50 and 34.5");
}

#[test]
fn a_missing_distance_is_asked_about() {
    let error = problem(&whole(&distances()).replace("34.5", ""), "");
    assert!(error.message.contains("lacks 1 distance, first between \"Ash\" and \"Box\""), "{error}");
}

#[test]
fn correlations_and_links_are_not_distances() {
    let values = distances();
    let correlation = |i: usize, j: usize| (1.0 - values[i][j] / 200.0).to_string();
    for sides in [[true, true], [true, false], [false, true], [false, false]] {
        for text in [
            written(|i, j| Some(correlation(i, j)), sides, ","),
            written(|i, j| (i >= j).then(|| correlation(i, j)), sides, ","),
            written(|i, j| Some(if i <= j { correlation(i, j) } else { String::new() }), sides, ","),
            written(|i, j| Some(u8::from(i.abs_diff(j) == 1).to_string()), sides, ","),
        ] {
            assert!(table(&text, "").unwrap().distances().is_none(), "{text}");
        }
    }
    let without_diagonal = ",a,b,c,d\na,-\nb,.9,-\nc,.1,.2,-\nd,.15,.1,.8,-\n";
    assert!(warnings(&read(without_diagonal, ""))[0].contains("similarities"));
}

#[test]
fn the_fix_and_the_links_of_earlier_releases_read_a_table() {
    let text = whole(&distances());
    assert_eq!(read(&text, fix_of(&read(&text, ""), "distance matrix of 6 items")).names, NAMES);
    for version in [1, 2] {
        assert_eq!(open_table(&format!("v={version}&algorithm=mds"), &text).data.names, NAMES);
    }
}

#[test]
fn the_stress_and_the_graph_come_from_the_given_distances() {
    let values = distances();
    let model = open_table("algorithm=mds", &whole(&values)).complete().model();
    let map = model.embedding.as_ref().unwrap();
    let error = |at: usize| squared_distance(&map[at / 6], &map[at % 6]).sqrt() - values.values()[at];
    let stress = (0..36).map(|at| error(at) * error(at)).sum::<f64>()
        / values.values().iter().map(|it| it * it).sum::<f64>();
    assert_close(&[model.measures[0].value], &[stress], 1e-12);
    assert!(stress < 0.01, "{stress}");

    for graph in ["neighbors=2", "graph=epsilon", "neighbors=1&join=yes"] {
        let mut run = open_table(&format!("algorithm=isomap&{graph}"), &whole(&values));
        let model = run.complete().model();
        for edge in &model.graph.as_ref().unwrap().edges {
            assert_eq!(edge.length * run.data.scaling.zoom, values[edge.from][edge.to]);
        }
    }
}

#[test]
fn a_map_of_distances_is_saved_and_resumed_but_places_no_rows() {
    let data = Data::from_text(&whole(&distances()));
    for method in ["mds", "sammon", "tsne", "umap", "eigenmaps", "lle", "pca", "som&steps=500"] {
        let mut run = Run::open(&format!("algorithm={method}"), Some(&data)).wait().unwrap();
        run.finish().unwrap();
        let result = |run: &mut Run| serde_json::to_string(&run.map().result().wait().unwrap()).unwrap();
        let saved = SavedMap::from_json(&run.map().save(true).wait().unwrap().to_json()).unwrap();
        assert_eq!(result(&mut Run::reopen(&saved, None).wait().unwrap()), result(&mut run), "{method}");
        assert!(run.map().place(&data, "").wait().err().unwrap().message.contains("distance matrix"));
    }
}

#[test]
fn tsplibs_geo_coordinates_become_decimal_degrees() {
    let text = "NAME: three\nEDGE_WEIGHT_TYPE : GEO\nNODE_COORD_SECTION\n1 16.30 96.15\n2 -8.45 -0.06\n3 20.00 5.03\nEOF\n";
    let features = read(text, "");
    assert_eq!(features.names, ["latitude", "longitude"]);
    assert_close(features.values.values(), &[16.5, 96.25, -8.75, -0.1, 20.0, 5.05], 1e-12);
}
