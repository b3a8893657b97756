use super::column::{column_values, scale_of};
use super::contrast::differences;
use super::neighbors::nearest_points;
use super::typical::typical_order;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::task::finish;
use crate::table::ColumnKind;
use crate::testing::{assert_close, cases, open_table, table_of};
use proptest::prelude::*;

/// The last row lacks a feature, so it is left out. Only `x` and `y` are learned from.
const PEOPLE: &str = "name,x,y,class,income,town,joined
Ann,1,10,a,100,Ghent,2020-01-01
Bob,2,14,a,,Ghent,2020-01-03
Cy,3,12,a,300,Ghent,
Di,7,11,b,1000,Leuven,2021-01-01
Ed,8,13,b,1400,,2021-01-05
Flo,9,15,b,1200,Ghent,2021-01-03
Gus,9,15,b,1000,Leuven,2021-01-03
Hal,,1,b,5,Mons,1999-01-01
";
const READ: &str = "algorithm=pca&columns=iffliii&missing=drop";

fn random_rows(seed: u64, count: usize, dims: usize) -> Vec<Vec<f64>> {
    let mut random = Stream::new(seed, Purpose::Data);
    // Few different values give duplicate rows and tied distances.
    let mut row = |_| (0..dims).map(|column| (random.below(5) * (column + 1)) as f64).collect();
    (0..count).map(&mut row).collect()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn scatter(values: &[f64]) -> f64 {
    values.iter().map(|value| (value - mean(values)) * (value - mean(values))).sum()
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn neighbors_are_the_nearest_of_all_rows_in_the_scaled_columns(seed in 0..1000u64, point in 0..60usize) {
        let rows = random_rows(seed, 60, 3);
        let table = table_of(60, 3, |row, column| rows[row][column]);
        let data = open_table(&format!("algorithm=pca&holdout=0.3&seed={seed}"), &table).data;
        let variance = |column: usize| {
            let trained: Vec<_> = (0..42).map(|point| rows[data.row_of(point)][column]).collect();
            scatter(&trained) / 42.0
        };
        let distance = |other: usize| {
            let gap = |column: usize| rows[data.row_of(point)][column] - rows[data.row_of(other)][column];
            (0..3).map(|column| gap(column) * gap(column) / variance(column)).sum::<f64>().sqrt()
        };
        let mut expected: Vec<_> = (0..60).filter(|&other| other != point).map(distance).collect();
        expected.sort_by(f64::total_cmp);

        let (points, distances): (Vec<_>, Vec<_>) = finish(nearest_points(&data, point, 10)).into_iter().unzip();
        prop_assert!(!points.contains(&point));
        assert_close(&distances, &expected[..10], 1e-9);
        assert_close(&points.into_iter().map(distance).collect::<Vec<_>>(), &distances, 1e-9);
    }

    #[test]
    fn the_effect_is_the_two_sample_t_statistic_rescaled(seed in 0..1000u64, selected in 2..38usize) {
        let rows = random_rows(seed, 40, 4);
        let table = table_of(40, 4, |row, column| 1e9 + rows[row][column]);
        let data = open_table("algorithm=pca&scale=unit", &table).data;
        let is_selected: Vec<_> = (0..40).map(|point| point < selected).collect();
        let found = finish(differences(&data, &is_selected)).unwrap();
        prop_assert!(found.len() >= 2 && found.is_sorted_by(|a, b| a.effect.abs() >= b.effect.abs()));
        for difference in found {
            let column: usize = difference.column[1..].parse().unwrap();
            let values: Vec<_> = rows.iter().map(|row| row[column]).collect();
            let (inside, outside) = values.split_at(selected);
            // The t statistic follows from the correlation r between the column and the selection.
            let sizes = 1.0 / inside.len() as f64 + 1.0 / outside.len() as f64;
            let r = (mean(inside) - mean(outside)) / (sizes * scatter(&values)).sqrt();
            let t = r * (38.0 / (1.0 - r * r)).sqrt();
            assert_close(&[difference.effect], &[t * sizes.sqrt()], 1e-9);
            assert_close(&[difference.inside - 1e9, difference.outside - 1e9], &[mean(inside), mean(outside)], 1e-6);
        }
    }
}

#[test]
fn a_duplicate_is_the_nearest_row_and_a_dropped_row_is_none() {
    let data = open_table(READ, PEOPLE).data;
    let nearest = finish(nearest_points(&data, 6, 10));
    assert_eq!((nearest[0], nearest.len()), ((5, 0.0), 6));
}

#[test]
fn a_distance_matrix_gives_its_own_distances_to_held_out_rows_too() {
    // No points in any space have these distances, so coordinates could not reproduce them.
    let given = |a: usize, b: usize| (a.abs_diff(b) * a.abs_diff(b) * 10) as f64;
    let line =
        |a: usize| format!("p{a}{}\n", (0..8).map(|b| format!(",{}", given(a, b))).collect::<String>());
    let matrix = format!(",p0,p1,p2,p3,p4,p5,p6,p7\n{}", (0..8).map(line).collect::<String>());
    let data = open_table("algorithm=mds&holdout=0.25", &matrix).data;
    for point in 0..8 {
        let nearest = finish(nearest_points(&data, point, 10));
        assert_eq!(nearest.len(), 7);
        for (other, distance) in nearest {
            assert_eq!(distance, given(data.row_of(point), data.row_of(other)));
        }
    }
}

#[test]
fn a_selection_is_compared_in_columns_that_were_not_learned_from() {
    let data = open_table(READ, PEOPLE).data;
    let found = finish(differences(&data, &[true, true, true, false, false, false, false])).unwrap();
    let columns: Vec<_> = found.iter().map(|it| it.column.as_str()).collect();
    assert_eq!(columns, ["joined", "x", "income", "town", "y"]);
    let [joined, _, income, town, _] = &found[..] else { unreachable!() };
    assert_eq!((joined.is_date, joined.inside, joined.outside), (true, 18_263.0, 18_630.0));
    assert_close(
        &[income.inside, income.outside, income.effect],
        &[200.0, 1150.0, -950.0 / 32_500f64.sqrt()],
        1e-9,
    );
    assert_eq!((town.category.as_deref(), town.inside, town.outside), (Some("Ghent"), 1.0, 1.0 / 3.0));
    for is_selected in [true, false] {
        assert!(finish(differences(&data, &[is_selected; 7])).unwrap().is_empty());
    }
}

#[test]
fn any_column_is_read_as_the_table_has_it() {
    let data = open_table(&format!("{READ}&scale=unit"), PEOPLE).data;
    let column = |at: usize| finish(column_values(&data, at)).unwrap();
    let shown = |at: usize| format!("{:?}", column(at).values);
    assert_eq!(shown(0), "[1.0, 2.0, 3.0, 7.0, 8.0, 9.0, 9.0]");
    assert_eq!(column(2).categories.len(), 7);
    assert!(column(3).is_label && column(3).categories == ["a", "b"]);
    assert_eq!(shown(4), "[100.0, NaN, 300.0, 1000.0, 1400.0, 1200.0, 1000.0]");
    assert_eq!(shown(5), "[0.0, 0.0, 0.0, 1.0, NaN, 0.0, 1.0]");
    assert_eq!(column(5).categories, ["Ghent", "Leuven"]);
    assert!(matches!(column(6).kind, ColumnKind::Dates(_)) && shown(6).starts_with("[18262.0, 18264.0, NaN"));
    assert!(finish(column_values(&data, 7)).is_none());
}

#[test]
fn a_link_names_the_column_that_colors_by_its_number_alone() {
    let run = open_table(&format!("{READ}&color=column&color_column=6"), PEOPLE);
    let link = run.preset.link(&run.data);
    assert!(
        link.contains("color=column&color_column=6") && !link.contains("town") && !link.contains("Ghent")
    );
}

#[test]
fn a_color_scale_leaves_out_only_far_outliers() {
    let mut values: Vec<f64> = (0..100).map(f64::from).collect();
    assert_eq!(scale_of(&values), [0.0, 99.0]);
    values[99] = 1e6;
    assert_eq!(scale_of(&values), [0.0, 97.0]);
    assert_eq!(scale_of(&[f64::NAN]), [0.0, 0.0]);
}

#[test]
fn the_most_typical_row_of_the_fullest_region_comes_first() {
    let places = [0.0, 1.0, 2.5, 100.0, 103.0, 101.9, 101.0, 104.0];
    let table = table_of(8, 2, |row, _| places[row]);
    let order = |preset: &str| finish(typical_order(&open_table(preset, &table).complete().map())).unwrap();
    assert_eq!(order("algorithm=kmeans&units=2"), [5, 1, 6, 0, 4, 2, 3, 7]);
    // So few rows fill a single square, whose mean is 64.
    assert_eq!(order("algorithm=pca"), [3, 6, 5, 4, 7, 2, 1, 0]);
}
