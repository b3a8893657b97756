//! Tables train well with the defaults, whatever their units and length.

use crate::data::catalog::bundled;
use crate::export::outcome::outcome;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::task::Task;
use crate::preset::Preset;
use crate::run::Driver;
use crate::run::source::Source;
use crate::testing::{open, open_table, trained};

#[test]
fn default_maps_of_the_bundled_tables_are_ordered_and_pure() {
    for algorithm in ["lde", "som"] {
        for data in ["iris", "wine", "digits"] {
            let measures = trained(&format!("algorithm={algorithm}&data={data}")).measures;
            assert!(
                measures["topographic_error"] < 0.13 && measures["purity"] > 0.94,
                "{algorithm}, {data}: {measures:?}"
            );
        }
    }
}

#[test]
fn a_column_in_other_units_gives_an_equally_good_map() {
    let wine = bundled("wine").unwrap();
    for preset in ["algorithm=lde", "algorithm=som"] {
        let measures = |change: fn(f64) -> f64| {
            let line = |line: &str| {
                let (first, rest) = line.split_once(',').unwrap();
                format!("{},{rest}\n", first.parse().map_or(first.into(), |value| change(value).to_string()))
            };
            open_table(preset, &wine.lines().map(line).collect::<String>()).complete().outcome().measures
        };
        let plain = measures(|value| value);
        for changed in [measures(|value| value * 1000.0), measures(|value| value + 1e9)] {
            assert!(
                (changed["quantization_error"] / plain["quantization_error"] - 1.0).abs() < 0.02,
                "{changed:?}"
            );
            assert!(changed["topographic_error"] < 0.13 && changed["purity"] > 0.94, "{changed:?}");
        }
    }
}

#[test]
fn a_run_of_one_step_gives_finite_centers() {
    for algorithm in crate::algorithms::all().map(|it| it.id) {
        let preset = format!("algorithm={algorithm}&data=wine");
        if open(&preset).preset.values.get("steps").is_some() {
            let outcome = trained(&format!("{preset}&steps=1"));
            let positions = outcome.embedding.into_iter().flatten().flatten().flatten();
            let numbers: Vec<_> = outcome.centers.into_iter().flatten().flatten().chain(positions).collect();
            assert!(!numbers.is_empty() && numbers.iter().all(|it| it.is_finite()), "{algorithm}");
        }
    }
}

/// The slices, of about equal work, that reading, training and measuring take.
fn slices(algorithm: &str, rows: usize) -> usize {
    let mut random = Stream::new(1, Purpose::Data);
    let text = (0..8 * rows)
        .map(|at| format!("{:.2}{}", random.between(0.0, 9.0), if at % 8 == 7 { '\n' } else { ',' }));
    let source = Source::new(Some(text.collect::<String>().as_str().into()));
    let preset = Preset::parse_for_own_table(&format!("algorithm={algorithm}&rows=6&cols=6")).unwrap();
    fn count<T>(mut task: Task<T>, slices: &mut usize) -> T {
        std::iter::repeat_with(|| task.resume()).inspect(|_| *slices += 1).flatten().next().unwrap()
    }
    let mut slices = 0;
    let mut run = count(Task::new(async move { Driver::open(preset, &source).await }), &mut slices).unwrap();
    slices += std::iter::repeat_with(|| run.advance(u64::MAX)).take_while(|done| !done).count();
    let map = run.map();
    count(Task::new(async move { outcome(String::new(), &map).await }), &mut slices);
    slices
}

#[test]
fn ten_times_the_rows_cost_at_most_about_ten_times_the_work() {
    for algorithm in ["lde", "som"] {
        let (few, many) = (slices(algorithm, 4000), slices(algorithm, 40_000));
        assert!(few >= 10 && many > few && many <= 11 * few, "{algorithm}: {few}, then {many}");
    }
}

#[test]
fn rows_of_zeros_get_a_warning_when_rows_are_scaled_to_length_one() {
    let told = |scale: &str, zeros: &[usize]| {
        let cell = |row: usize, col: usize| {
            if zeros.contains(&row) { 0.0 } else { (row * (col + 2) % 7) as f64 + 0.5 }
        };
        let table = crate::testing::table_of(30, 3, cell);
        crate::testing::open_table(&format!("algorithm=pca&scale={scale}"), &table).told()
    };
    assert!(told("unit", &[4]).contains("Data row 5 holds only zeros"));
    assert!(told("unit", &[4, 9, 20]).contains("Data row 5 and 2 more hold only zeros"));
    assert!(!told("unit", &[]).contains("zeros") && !told("standard", &[4]).contains("zeros"));
}
