use super::{Data, Run, SavedMap};
use crate::params::escaped;
use crate::table::Matrix;

const PRESET: &str = "algorithm=som&rows=4&cols=4&steps=2000";
const IRIS: &str = include_str!("../../data/iris.csv");

fn iris_matrix() -> Matrix {
    let mut lines = IRIS.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let names = lines.next().unwrap()[..4].iter().map(|&name| name.into()).collect();
    let mut matrix = Matrix { columns: 4, names, ..Matrix::default() };
    for cells in lines {
        matrix.values.extend(cells[..4].iter().map(|cell| cell.parse::<f64>().unwrap()));
        matrix.labels.push(cells[4].into());
    }
    matrix
}

fn result(run: &mut Run) -> String {
    run.finish().unwrap();
    serde_json::to_string(&run.map().result().wait().unwrap()).unwrap()
}

fn stored(run: &mut Run, with_table: bool) -> SavedMap {
    SavedMap::from_json(&run.map().save(with_table).wait().unwrap().to_json()).unwrap()
}

#[test]
fn text_and_a_matrix_give_the_same_bits_and_the_same_places() {
    let both = [Data::from_text(IRIS), Data::from_matrix(iris_matrix()).unwrap()];
    for preset in [PRESET, "algorithm=pca", "algorithm=umap&steps=30"] {
        let [mut from_text, mut from_matrix] =
            [0, 1].map(|at| Run::open(preset, Some(&both[at])).wait().unwrap());
        assert_eq!(result(&mut from_text), result(&mut from_matrix));
        let unnamed = Data::from_matrix(Matrix { names: vec![], labels: vec![], ..iris_matrix() }).unwrap();
        let expected = from_text.map().place(&both[0], "").wait().unwrap();
        for rows in [&both[0], &both[1], &unnamed] {
            assert_eq!(from_matrix.map().place(rows, "").wait().unwrap().rows(), expected.rows());
        }
    }
}

#[test]
fn a_map_of_a_matrix_resumes_with_or_without_its_table() {
    let data = Data::from_matrix(iris_matrix()).unwrap();
    let mut run = Run::open(PRESET, Some(&data)).wait().unwrap();
    run.advance(700).unwrap();
    let [whole, bare] = [true, false].map(|with_table| stored(&mut run, with_table));
    let expected = result(&mut run);
    assert_eq!(result(&mut Run::reopen(&whole, None).wait().unwrap()), expected);
    assert_eq!(result(&mut Run::reopen(&bare, Some(&data)).wait().unwrap()), expected);
    assert!(
        Run::reopen(&bare, None).wait().unwrap().finish().unwrap_err().message.contains("without its table")
    );
}

#[test]
fn a_run_whose_link_carries_its_table_can_be_saved() {
    let mut run = Run::open(&format!("{PRESET}&data=table&table={}", escaped(IRIS)), None).wait().unwrap();
    let saved = stored(&mut run, true);
    assert_eq!(result(&mut Run::reopen(&saved, None).wait().unwrap()), result(&mut run));
}

#[test]
fn a_job_gives_the_same_result_in_slices() {
    let mut job = Run::open("algorithm=som&data=digits&steps=500", None);
    let mut slices = 1;
    let mut run = loop {
        match job.resume() {
            Some(opened) => break opened.unwrap(),
            None => slices += 1,
        }
    };
    assert!(slices > 1);
    assert_eq!(
        result(&mut run),
        result(&mut Run::open("algorithm=som&data=digits&steps=500", None).wait().unwrap())
    );
}

fn finished(preset: &str, table: &str) -> Run {
    let mut run = Run::open(preset, Some(&Data::from_text(table))).wait().unwrap();
    run.finish().unwrap();
    run
}

fn placed_column(run: &mut Run, rows: &str, name: &str) -> Vec<f64> {
    let placement = run.map().place(&Data::from_text(rows), "").wait().unwrap();
    placement.rows().iter().map(|row| row.as_ref().unwrap()[name].number()).collect()
}

/// The map as a release before 0.3.0 would have saved it.
fn as_of_earlier_release(saved: &SavedMap) -> SavedMap {
    let mut json: serde_json::Value = serde_json::from_str(&saved.to_json()).unwrap();
    json["analyses"].as_object_mut().unwrap().remove("usual").unwrap();
    json["data"].as_object_mut().unwrap().remove("rows_checksum").unwrap();
    SavedMap::from_json(&json.to_string()).unwrap()
}

#[test]
fn only_rows_far_from_the_training_rows_are_unusual() {
    let lines: Vec<_> = IRIS.lines().collect();
    let half = |first: usize| {
        let rows: Vec<_> = lines[first..].iter().step_by(2).copied().collect();
        format!("{}\n{}\n", lines[0], rows.join("\n"))
    };
    // The last row lies along the first principal axis, and so close to the plane of a projection.
    let new_rows = half(2) + "5.1,3.5,-9999,0.2,setosa\n14.5,0.9,24,9.8,setosa\n";
    let expected = [vec![0.0; 75], vec![1.0; 2]].concat();
    for preset in [PRESET, "algorithm=kmeans&units=3", "algorithm=pca", "algorithm=mds"] {
        let mut run = finished(preset, &half(1));
        let placement = run.map().place(&Data::from_text(&new_rows), "").wait().unwrap();
        assert_eq!(placement.unusual_rows(), 2, "{preset}");
        assert!(placement.notes().iter().any(|note| note.text.starts_with("2 of 77 rows are unusual")));
        let bare = run.map().save_revealing_rows().wait().unwrap_or_else(|_| stored(&mut run, true));
        for saved in [as_of_earlier_release(&bare), bare] {
            let mut reopened = Run::reopen(&saved, None).wait().unwrap();
            assert_eq!(placed_column(&mut reopened, &new_rows, "unusual"), expected, "{preset}");
        }
    }
}

#[test]
fn a_column_that_was_constant_in_training_does_not_move_new_rows() {
    let rows: String = (0..60).map(|row| format!("{},{},101325\n", row % 7, row % 11)).collect();
    let new_rows = "a,b,pressure\n2.5,3,101325\n2.5,3,101300\n";
    for preset in ["algorithm=kmeans&units=3", "algorithm=pca"] {
        let bare = stored(&mut finished(preset, &format!("a,b,pressure\n{rows}")), false);
        for saved in [as_of_earlier_release(&bare), bare] {
            let mut run = Run::reopen(&saved, None).wait().unwrap();
            let distances = placed_column(&mut run, new_rows, "distance");
            assert_eq!(distances[0], distances[1], "{preset}");
            let placement = run.map().place(&Data::from_text(new_rows), "").wait().unwrap();
            assert!(placement.notes()[0].text.contains("\"pressure\": constant in training"));
        }
    }
}

#[test]
fn a_map_refuses_its_table_in_another_order() {
    let mut lines: Vec<_> = IRIS.lines().collect();
    lines.swap(1, 2);
    let swapped = Data::from_text(&lines.join("\n"));
    let resaved = Data::from_text(&IRIS.replace('\n', "\r\n").replace("5.1,", "5.10,"));
    let whole = stored(&mut finished("algorithm=mds", IRIS), true);
    let bare = stored(&mut finished("algorithm=kmeans&units=3", IRIS), false);
    let saved_again = stored(&mut Run::reopen(&bare, None).wait().unwrap(), false);
    for saved in [as_of_earlier_release(&whole), whole, bare, saved_again] {
        assert!(Run::reopen(&saved, Some(&resaved)).wait().is_ok());
        assert!(Run::reopen(&saved, Some(&swapped)).wait().err().unwrap().message.contains("another order"));
    }
}
