use super::agreement::adjusted_rand_index;
use super::group::Group;
use super::sample::Sample;
use super::silhouette::{distances, silhouette};
use super::{groups, merge_tree, start};
use crate::algorithms;
use crate::data::scaling::Scaling;
use crate::numeric::matrix::Matrix;
use crate::numeric::mean;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::task::finish;
use crate::run::Driver;
use crate::run::agreement::agreement;
use crate::testing::{assert_close, open, open_table, table_of};

fn group_of_rows(run: &mut Driver) -> Vec<usize> {
    let outcome = run.complete().outcome();
    let clusters = outcome.clusters.unwrap();
    outcome.assignments.unwrap().iter().flatten().map(|&unit| clusters[unit]).collect()
}

/// Three Gaussians whose means are 10 standard deviations apart, in a randomly rotated plane.
fn three_groups(rows: usize, columns: usize, seed: u64) -> (String, Vec<usize>) {
    let mut random = Stream::new(seed, Purpose::Data);
    let signs: Vec<f64> = (0..columns).map(|_| [-1.0, 1.0][random.below(2)]).collect();
    let corners = [[0.0, 0.0], [10.0, 0.0], [5.0, 8.66]];
    let share = (2.0 / columns as f64).sqrt();
    let cell =
        |row: usize, column: usize| corners[row % 3][column % 2] * share * signs[column] + random.normal();
    (table_of(rows, columns, cell), (0..rows).map(|row| row % 3).collect())
}

#[test]
fn the_rand_index_matches_its_definition() {
    // Of the six pairs, two are together in the first grouping, one in the second, and one in both.
    assert_close(&[adjusted_rand_index(&[0, 0, 1, 1], &[0, 0, 1, 2])], &[4.0 / 7.0], 1e-12);
    assert_eq!(adjusted_rand_index(&[0, 0, 1, 1], &[5, 5, 2, 2]), 1.0);
    assert_eq!(adjusted_rand_index(&[0, 0, 0, 0], &[0, 0, 1, 1]), 0.0);
    assert_eq!(adjusted_rand_index(&[0, 0, 0], &[1, 1, 1]), 1.0);
}

#[test]
fn the_silhouette_matches_a_sum_by_hand() {
    let apart = finish(distances(&Matrix::from_values(1, vec![0.0, 2.0, 10.0])));
    assert_close(&[finish(silhouette(&apart, &[0, 0, 1], 2))], &[(0.8 + 0.75 + 0.0) / 3.0], 1e-12);
}

#[test]
fn joining_two_groups_gives_the_sums_of_all_their_rows() {
    let mut random = Stream::new(1, Purpose::Data);
    let points = Matrix::from_fn(20, 3, |row, _| row as f64 + random.normal());
    let points = finish(Sample::of(&points, &[0; 20], &Scaling::identity(3)));
    let mut joined = finish(Group::of(&points, (0..7).collect()));
    joined.join(&finish(Group::of(&points, (7..20).collect())), 0.0);
    let whole = finish(Group::of(&points, (0..20).collect()));
    assert_close(&[joined.mean, joined.scatter].concat(), &[whole.mean, whole.scatter].concat(), 1e-9);
}

#[test]
fn well_separated_groups_are_found_in_few_columns_and_in_many() {
    for columns in [2, 4, 20, 100, 500] {
        for (seed, algorithm) in [(1, "som&steps=6000"), (2, "lde&steps=6000"), (3, "kmeans&units=30")] {
            let (table, truth) = three_groups(300, columns, seed);
            let found = group_of_rows(&mut open_table(&format!("algorithm={algorithm}"), &table));
            let index = adjusted_rand_index(&found, &truth);
            assert!(index > 0.95, "{algorithm}, {columns} columns: {index}");
        }
    }
}

#[test]
fn every_method_with_units_finds_them() {
    let (table, truth) = three_groups(300, 2, 4);
    let labeled: Vec<_> =
        table.lines().zip(["class"].into_iter().chain(["a", "b", "c"].into_iter().cycle())).collect();
    let table: String = labeled.iter().map(|(line, label)| format!("{line},{label}\n")).collect();
    for algorithm in algorithms::all().filter(|it| it.id != "pca") {
        let stage = if algorithm.capabilities.embeds() { "&quantizer=kmeans&units=40" } else { "" };
        let preset = format!("algorithm={}{stage}{}", algorithm.id, crate::testing::joining(algorithm));
        let found = group_of_rows(&mut open_table(&preset, &table));
        assert!(adjusted_rand_index(&found, &truth) > 0.95, "{}", algorithm.id);
    }
}

#[test]
fn tables_without_structure_give_one_group_and_a_best_split() {
    let draws: [fn(&mut Stream) -> f64; 5] = [
        Stream::normal,
        Stream::uniform,
        |random| -libm::log(random.uniform()),
        |random| 1.0 + random.below(5) as f64,
        |random| random.below(2) as f64,
    ];
    let mut false_findings = Vec::new();
    for (kind, draw) in draws.into_iter().enumerate() {
        for (seed, columns) in (0..).zip([2, 2, 3, 3, 4, 5, 8, 20]) {
            let mut random = Stream::new(seed, Purpose::Data);
            let table = table_of(100 + 100 * seed as usize, columns, |_, _| draw(&mut random));
            let outcome = open_table("algorithm=som&steps=8000", &table).complete().outcome();
            if outcome.groups_found == Some(1) {
                assert!(
                    outcome.clusters.unwrap().iter().all(|&group| group == 0)
                        && outcome.best_split >= Some(2)
                );
            } else {
                false_findings.push((kind, seed));
            }
        }
    }
    assert!(false_findings.len() <= 2, "of 40: {false_findings:?}");
}

#[test]
fn spreading_few_values_does_not_hide_the_groups_of_a_table_of_flags() {
    let mut random = Stream::new(1, Purpose::Data);
    let table =
        table_of(300, 12, |row, column| f64::from((row % 3 == column % 3) != (random.uniform() < 0.05)));
    let truth: Vec<_> = (0..300).map(|row| row % 3).collect();
    assert!(adjusted_rand_index(&group_of_rows(&mut open_table("algorithm=som", &table)), &truth) > 0.9);
}

/// docs/groups.md reports means over the same ten seeds. Single seeds vary widely: on wine, most score about
/// 0.8, but a seed that finds only two groups scores about 0.44. The bound leaves room for another such seed.
#[test]
fn real_tables_are_grouped_like_their_labels_on_average_over_ten_seeds() {
    let penguins = include_str!("../../../tests/fixtures/penguins.csv");
    for (data, least_mean) in [("data=digits", 0.7), ("data=wine", 0.7), ("columns=8i", 0.75)] {
        let index = |seed: u64| {
            let preset = format!("algorithm=som&{data}&seed={seed}");
            let mut run =
                if data.starts_with("data") { open(&preset) } else { open_table(&preset, penguins) };
            adjusted_rand_index(&group_of_rows(&mut run), &run.data.classes)
        };
        let indices: Vec<f64> = (1..=10).map(index).collect();
        assert!(mean(&indices) > least_mean, "{data}: {indices:?}");
    }
}

#[test]
fn a_map_with_thousands_of_occupied_units_starts_from_fewer_groups_and_keeps_a_small_one() {
    let mut random = Stream::new(1, Purpose::Data);
    let is_rare = |row: usize| row.is_multiple_of(200);
    let table = table_of(4000, 2, |row, _| if is_rare(row) { 15.0 } else { 0.0 } + random.normal());
    let mut run = open_table("algorithm=kmeans&units=2000&start=random&steps=1", &table);
    let truth: Vec<_> = (0..4000).map(|row| usize::from(is_rare(row))).collect();
    assert_eq!(group_of_rows(&mut run), truth);
    assert!(finish(merge_tree(&run.map())).unwrap().most_groups() <= start::MOST_STARTING_GROUPS);
}

#[test]
fn cuts_are_nested_and_say_when_they_are_no_finding() {
    let mut run = open_table("algorithm=som&steps=5000", &three_groups(150, 2, 1).0);
    let mut coarser = vec![0; 150];
    for count in 1..=6 {
        assert!(run.complete().change(&format!("groups={count}")).unwrap().is_none());
        let cut = group_of_rows(&mut run);
        let sizes: Vec<_> = (0..count).map(|group| cut.iter().filter(|&&it| it == group).count()).collect();
        assert!(
            sizes.is_sorted_by(|a, b| a >= b) && sizes[count - 1] > 0 && sizes.iter().sum::<usize>() == 150
        );
        assert!((0..150).all(|a| (0..a).all(|b| cut[a] != cut[b] || coarser[a] == coarser[b])));
        let verdict = finish(groups(&run.map())).unwrap().verdict(&run.map());
        assert_eq!(verdict.text.starts_with("Found 3 groups"), count == 3, "{verdict}");
        coarser = cut;
    }
}

#[test]
fn a_preset_climbs_if_it_is_of_version_1_or_names_a_key_of_hill_climbing() {
    let climbs = |run: &Driver| run.preset.values.word("grouping") == "climb";
    for preset in ["v=1", "climb=highest", "climb_k=0", "sliders=climb_k", "grouping=climb&groups=2"] {
        assert!(climbs(&open(preset)), "{preset}");
    }
    for preset in ["", "v=2", "v=1&groups=3", "grouping=valleys&climb_k=5"] {
        let spelled = open(preset).preset;
        assert!(!climbs(&open(&spelled.to_string())), "{preset}");
        assert!(!climbs(&open(&spelled.changed("seed=2").unwrap().to_string())), "{preset}");
    }
    for algorithm in algorithms::all().filter(|it| it.capabilities.output == algorithms::Output::Lattice) {
        assert!(
            climbs(&open(&format!("v=1&algorithm={}&data=two-classes", algorithm.id))),
            "{}",
            algorithm.id
        );
    }
    let mut run = open("");
    run.change("climb_k=9").unwrap();
    assert!(climbs(&run));
}

#[test]
fn seeds_agree_on_real_groups_and_not_on_a_split_of_noise() {
    let agreed = |preset: &str, table: &str| {
        let mut run = open_table(preset, table);
        let map = run.complete().map();
        finish(agreement(&run.preset, &map, true)).unwrap()
    };
    let clear = three_groups(150, 2, 1).0;
    let real = agreed("algorithm=som&steps=5000", &clear);
    assert_eq!((real.counts, real.index), (vec![3, 3, 3], 1.0));
    assert!(agreed("algorithm=batch-map", &clear).in_words.contains("does not affect"));
    let mut random = Stream::new(1, Purpose::Data);
    let noise = table_of(300, 8, |_, _| random.normal());
    assert!(agreed("algorithm=som&steps=5000&groups=5", &noise).in_words.contains("do not rely"));
}

fn found(preset: &str, table: &str) -> usize {
    open_table(preset, table).complete().outcome().groups_found.unwrap()
}

#[test]
fn whole_numbers_repeated_rows_and_a_few_strays_make_no_groups() {
    let mut random = Stream::new(1, Purpose::Data);
    let whole = table_of(3000, 2, |_, _| (3.0 * random.normal()).round());
    let originals = Matrix::from_fn(60, 4, |_, _| random.normal());
    let repeated = table_of(600, 4, |row, column| originals[row / 10][column]);
    let strays = table_of(300, 3, |row, _| if row < 5 { 9.0 } else { 0.0 } + random.normal());
    assert_eq!([whole, repeated, strays].map(|table| found("algorithm=som", &table)), [1, 1, 1]);
}

#[test]
fn two_rings_are_the_two_top_branches_of_the_tree() {
    let mut random = Stream::new(1, Purpose::Data);
    let table = table_of(1000, 2, |row, column| {
        let angle = row as f64 + column as f64 * std::f64::consts::FRAC_PI_2;
        (1 + 2 * (row % 2)) as f64 * libm::cos(angle) + 0.1 * random.normal()
    });
    let truth: Vec<_> = (0..1000).map(|row| row % 2).collect();
    let cut = group_of_rows(&mut open_table("algorithm=som&groups=2", &table));
    assert_eq!(adjusted_rand_index(&cut, &truth), 1.0);
}

#[test]
fn the_digits_are_grouped_when_opened_as_a_file() {
    let mut run = open_table("algorithm=som", include_str!("../../../data/digits.csv"));
    let index = adjusted_rand_index(&group_of_rows(&mut run), &run.data.classes);
    assert!(index > 0.7, "{index}");
}

#[test]
fn skewed_columns_are_offered_the_logarithm_that_shows_their_groups() {
    let mut random = Stream::new(1, Purpose::Data);
    let table =
        table_of(450, 3, |row, column| libm::exp(6.0 * f64::from(row % 3 == column) + random.normal()));
    let offers = |table: &str| {
        let data = open_table("algorithm=som", table).data;
        data.notes.iter().flat_map(|note| &note.fixes).any(|fix| fix.changes == "scale=log")
    };
    assert!(offers(&table) && !offers(&three_groups(300, 3, 1).0));
    assert_eq!(found("algorithm=som&scale=log", &table), 3);
}

#[test]
fn an_embedding_gets_groups_from_its_rows() {
    let (table, truth) = three_groups(300, 5, 1);
    let map = open_table("algorithm=pca", &table).complete().map();
    assert_eq!(adjusted_rand_index(&finish(groups(&map)).unwrap().labels, &truth), 1.0);
}
