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
