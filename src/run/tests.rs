//! What every method in the catalog must do. A new method inherits these tests.

use super::declared::Declared;
use super::edit::Change;
use super::preset::Preset;
use super::show::answer::answer;
use super::source::Source;
use super::{Run, export};
use crate::algorithms;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::task::finish;
use crate::params::Kind;
use crate::testing::{open, try_open};

/// A quick run of a method: sizes are cut down wherever it declares them.
fn small(id: &str, data: &str) -> String {
    let preset = open(&format!("algorithm={id}&data={data}")).preset;
    let mut text = format!("algorithm={id}&data={data}");
    for (key, most) in [("samples", 300.0), ("rows", 5.0), ("cols", 6.0), ("units", 12.0), ("steps", 3000.0)]
    {
        if let Some(value) = preset.values.get(key) {
            text += &format!("&{key}={}", value.number().min(most));
        }
    }
    text
}

/// Every number that the model holds.
fn numbers(run: &mut Run) -> Vec<f64> {
    let model = run.model();
    let matrices = [&model.centers, &model.embedding].into_iter().flatten().flat_map(|part| part.values());
    matrices.chain(model.radii.iter().flatten()).copied().collect()
}

fn bits(run: &mut Run) -> Vec<u64> {
    numbers(run).iter().map(|number| number.to_bits()).collect()
}

fn hash_at_the_end(run: &mut Run) -> String {
    let mut hash = 0xcbf2_9ce4_8422_2325u64;
    for bits in bits(run.complete()) {
        hash = (hash ^ bits).wrapping_mul(0x100_0000_01b3).rotate_left(29);
    }
    format!("{hash:016x}")
}

/// A golden file holds a preset and the hash of its result. `UPDATE=1` adds one, and never changes one.
#[test]
fn each_method_gives_its_golden_bits() {
    for algorithm in algorithms::all() {
        let path = format!("{}/tests/golden/{}.txt", env!("CARGO_MANIFEST_DIR"), algorithm.id);
        if std::env::var_os("UPDATE").is_some() && !std::fs::exists(&path).unwrap() {
            let mut run = open(&small(algorithm.id, "two-classes"));
            let hash = hash_at_the_end(&mut run);
            std::fs::write(&path, format!("{}\n{hash}\n", run.preset)).unwrap();
        }
        let golden = std::fs::read_to_string(&path).expect("a new method needs: UPDATE=1 cargo test");
        let [preset, hash] = golden.lines().collect::<Vec<_>>()[..] else { panic!("{path} is damaged") };
        assert_eq!(hash_at_the_end(&mut open(preset)), hash, "links to {} would change", algorithm.id);
    }
}

#[test]
fn slicing_watching_and_scrubbing_never_change_a_result() {
    let mut random = Stream::new(1, Purpose::Data);
    for algorithm in algorithms::all() {
        let preset = small(algorithm.id, "three-classes");
        let mut plain = open(&preset);
        let (last, end) = (bits(plain.complete()), plain.step);
        let mut watched = open(&preset);
        watched.watch();
        for _ in 0..6 {
            let step = random.below(end as usize + 1) as u64;
            watched.go_to(step).outcome();
            assert_eq!(
                bits(watched.go_to(step + 1)),
                bits(open(&preset).go_to(step + 1)),
                "{preset} at {step}"
            );
        }
        assert_eq!(bits(watched.complete()), last, "{preset}");
        assert!(watched.readings().is_sorted_by_key(|reading| reading.step));
    }
}

#[test]
fn asking_for_every_view_and_exporting_twice_never_change_a_result() {
    let kinds = "density truth measures radius clusters umatrix winners planes quality unit point weights";
    for algorithm in algorithms::all() {
        let preset = small(algorithm.id, "wine");
        let mut plain = open(&preset);
        let (last, end) = (bits(plain.complete()), plain.step);
        let mut paused = open(&preset);
        paused.go_to(end / 2).frame();
        let answers = kinds.split(' ').filter_map(|kind| finish(answer(paused.snapshot(), kind.into(), 0)));
        assert!(answers.count() >= 2, "{preset}");
        let mut exports = || {
            let rows = finish(export::rows(paused.snapshot(), paused.table.clone()));
            (rows, paused.codebook_csv(), paused.codebook_cod(), paused.save(&Source::default()).centers)
        };
        assert_eq!(exports(), exports(), "{preset}");
        assert_eq!(bits(paused.complete()), last, "{preset}");
    }
}

fn extreme(declared: &Declared, most_steps: f64, random: &mut Stream) -> Option<String> {
    let (low, high) = declared.param.limits;
    let cap = match declared.key.trim_start_matches("vq_") {
        "rows" | "cols" => 7.0,
        "samples" | "units" | "neighbors" => 60.0,
        "steps" => most_steps,
        _ => high,
    };
    let high = high.min(cap).max(low);
    let number = [low, high, random.between(low, high), low + (high - low) * 1e-3][random.below(4)];
    match declared.param.kind {
        Kind::Real => Some(number.to_string()),
        Kind::Whole => Some(number.floor().to_string()),
        Kind::Choice(choices) => Some(choices[random.below(choices.len())].id.into()),
        Kind::Several(_) | Kind::Text => None,
    }
}

#[test]
fn no_allowed_value_gives_nan_a_panic_or_a_hang() {
    const AWKWARD: &str =
        "a,b,c\n1,5,1e9\n1,5,1e9\n2,5,1000000002\n3,5,1000000004\n4,5,1000000006\n900,5,1000001798\n";
    let mut random = Stream::new(2, Purpose::Data);
    for algorithm in algorithms::all() {
        let mut opened = 0;
        // An online rule needs many samples to run away.
        let most_steps = if algorithm.step_name == "sample" { 5000.0 } else { 40.0 };
        for case in 0..60 {
            let data = ["clusters", "swiss-roll", "iris", "table", "three-classes", "jump"][case % 6];
            let mut text = format!("algorithm={}&data={data}", algorithm.id);
            let mut seen = Vec::new();
            // A choice can bring in more parameters, so look again after each.
            while let Some(declared) =
                Preset::parse(&text).unwrap().declared().into_iter().find(|it| !seen.contains(&it.key))
            {
                let sized = ["rows", "cols", "samples", "units", "steps", "vq_steps"]
                    .contains(&declared.key.as_str());
                let reading = ["header", "separator", "decimal"].contains(&declared.key.as_str());
                if let Some(value) = extreme(&declared, most_steps, &mut random)
                    .filter(|_| !reading && (sized || random.below(2) == 0))
                {
                    text += &format!("&{}={value}", declared.key);
                }
                seen.push(declared.key);
            }
            let Ok(mut run) = try_open(&text, (data == "table").then_some(AWKWARD)) else { continue };
            opened += 1;
            assert!((0..20_000).any(|_| run.advance(5000)), "{text} hangs");
            let measures = run.outcome().measures;
            assert!(
                numbers(&mut run).iter().chain(measures.values()).all(|it| it.is_finite()),
                "{text}: {measures:?}"
            );
        }
        assert!(opened >= 10, "{} refused nearly everything", algorithm.id);
    }
}

#[test]
fn a_link_replays_the_edits_of_its_run() {
    let mut run = open("data=pointer&steps=3000");
    run.watch();
    assert!(run.go_to(700).change("rho=0.2").unwrap().is_none());
    run.edit(Change::Drag { unit: 7, to: [0.9, 0.1] }).unwrap();
    run.change("cooling=3").unwrap();
    run.go_to(1500).edit(Change::Pointer([0.2, 0.7])).unwrap();
    let last = bits(run.complete());
    assert_ne!(last, bits(open("data=pointer&steps=3000").complete()));
    assert_eq!(last, bits(open(&run.preset.to_string()).complete()));
    assert_eq!(run.go_to(10).values().number("rho"), 0.4);
    assert_eq!(last, bits(run.go_to(1499).complete()));
}

#[test]
fn a_finished_map_recovers_from_a_drag() {
    for algorithm in ["lde", "som"] {
        let mut run = open(&format!("algorithm={algorithm}&start=pca&steps=60000&cooling=2.5"));
        run.complete().edit(Change::Drag { unit: 22, to: [0.95, 0.95] }).unwrap();
        assert!(run.outcome().measures["folded_share"] > 0.01 && !run.finished());
        assert_eq!(run.complete().outcome().measures["folded_share"], 0.0, "{algorithm}");
    }
}

#[test]
fn methods_with_one_seed_see_the_same_samples() {
    let sample = |id: &str| {
        open(&format!("algorithm={id}")).go_to(500).go_to(501).model().update.clone().unwrap().sample
    };
    assert_eq!(sample("lde"), sample("som"));
}
