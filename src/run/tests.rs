//! What every method in the catalog must do. A new method inherits these tests.

use super::Driver;
use super::source::Source;
use crate::algorithms;
use crate::export::codebook::codebook_csv;
use crate::export::csv::Dialect;
use crate::export::rows::{Gaps, rows_csv};
use crate::export::som_pak::{Units, cod};
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::task::finish;
use crate::params::Kind;
use crate::preset::Preset;
use crate::preset::declared::Declared;
use crate::preset::edit::Change;
use crate::protocol::answer::answer;
use crate::protocol::frame::frame;
use crate::protocol::question::{Answer, Question};
use crate::saved::save;
use crate::testing::{assert_close, bits, numbers, open, small, try_open};

fn hash_at_the_end(run: &mut Driver) -> String {
    let mut hash = 0xcbf2_9ce4_8422_2325u64;
    for bits in bits(run.complete()) {
        hash = (hash ^ bits).wrapping_mul(0x100_0000_01b3).rotate_left(29);
    }
    format!("{hash:016x}")
}

/// A golden file holds a preset and the hash of its result. `UPDATE=1` writes a missing file from
/// `new_preset`, and never changes an existing one.
fn assert_golden(name: &str, new_preset: &str) {
    let path = format!("{}/tests/golden/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("UPDATE").is_some() && !std::fs::exists(&path).unwrap() {
        let mut run = open(new_preset);
        let hash = hash_at_the_end(&mut run);
        std::fs::write(&path, format!("{}\n{hash}\n", run.preset)).unwrap();
    }
    let golden = std::fs::read_to_string(&path).expect("a new golden file needs: UPDATE=1 cargo test");
    let [preset, hash] = golden.lines().collect::<Vec<_>>()[..] else { panic!("{path} is damaged") };
    assert_eq!(hash_at_the_end(&mut open(preset)), hash, "links to {name} would change");
}

#[test]
fn each_method_gives_its_golden_bits() {
    for algorithm in algorithms::all() {
        assert_golden(algorithm.id, &small(algorithm.id, "two-classes"));
    }
}

/// t-SNE switches to Barnes-Hut above 500 points, and Isomap to landmarks above 3,000.
#[test]
fn the_code_for_large_data_gives_its_golden_bits() {
    assert_golden(
        "tsne-barnes-hut",
        "algorithm=tsne&data=three-classes&samples=800&early_steps=40&steps=100",
    );
    assert_golden("isomap-landmarks", "algorithm=isomap&data=swiss-roll&samples=3100");
    assert_golden(
        "eigenmaps-polynomial",
        "algorithm=eigenmaps&data=swiss-roll&samples=500&solver=polynomial",
    );
    assert_golden("lle-polynomial", "algorithm=lle&data=wine&solver=polynomial");
}

#[test]
fn the_shortcuts_for_large_tables_give_their_golden_bits() {
    let tsne = "algorithm=tsne&data=digits&perplexity=2&early_steps=10&steps=20&softening=0.3";
    let umap = "algorithm=umap&data=digits&neighbors=6&steps=20&shared_negatives=yes";
    for (name, preset) in [("tsne-shortcuts", tsne), ("umap-shortcuts", umap)] {
        let [approximate, exact] = ["approximate", "exact"].map(|search| format!("{preset}&search={search}"));
        assert_ne!(hash_at_the_end(&mut open(&approximate)), hash_at_the_end(&mut open(&exact)));
        assert_golden(name, &approximate);
    }
}

#[test]
fn a_map_keeps_its_points_when_the_pointer_moves_on() {
    let mut run = open("algorithm=som&data=pointer&steps=300&edits=100:pointer:0.2:0.7");
    let early = run.go_to(50).map();
    let before = early.points(20);
    let after = run.complete().map().points(20);
    assert_eq!(early.points(20), before);
    assert_close(&after[0], &[before[0][0] - 0.3, before[0][1] + 0.2], 1e-12);
}

#[test]
fn slicing_watching_and_scrubbing_never_change_a_result() {
    let mut random = Stream::new(1, Purpose::Data);
    for algorithm in algorithms::all() {
        let preset = small(algorithm.id, "three-classes");
        let mut plain = open(&preset);
        let (last, end) = (bits(plain.complete()), plain.step);
        let mut watched = open(&preset);
        watched.watch(1);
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
        assert!(
            watched.curves().unwrap().all.iter().all(|curve| curve.points.is_sorted_by(|a, b| a.0 < b.0))
        );
    }
}

const QUESTIONS: &[(&str, Question)] = &[
    ("density", Question::Density),
    ("truth", Question::Truth),
    ("measures", Question::Measures),
    ("radius", Question::Radius),
    ("groups", Question::Groups),
    ("climb", Question::Climb),
    ("diagnosis", Question::Diagnosis),
    ("umatrix", Question::Umatrix),
    ("winners", Question::Winners),
    ("labels", Question::Labels),
    ("planes", Question::Planes),
    ("quality", Question::Quality { full: true }),
    ("unit", Question::Unit { unit: 0 }),
    ("point", Question::Point { point: 0 }),
    ("codebook", Question::Codebook),
    ("vectors", Question::Vectors),
    ("nearest", Question::Nearest),
    ("heights", Question::Heights),
    ("magnification", Question::Magnification),
    ("picture", Question::Picture),
    ("faults", Question::Faults),
    ("shepard", Question::Shepard),
    ("spectrum", Question::Spectrum),
    ("weights", Question::Weights { node: 0 }),
];

fn answered(run: &mut Driver) -> Vec<&'static str> {
    let map = run.map();
    QUESTIONS
        .iter()
        .filter(|(_, question)| finish(answer(&map, &run.values(), question.clone())).is_some())
        .map(|(name, _)| *name)
        .collect()
}

#[test]
fn a_finished_map_answers_the_questions_that_its_parts_allow() {
    for algorithm in algorithms::all() {
        let mut run = open(&small(algorithm.id, "wine"));
        let model = run.complete().model();
        let has_lattice = model.lattice.is_some();
        let has_units = model.centers.is_some();
        let expected = |name: &str| match name {
            "measures" | "point" | "diagnosis" | "vectors" | "groups" => true,
            "truth" | "magnification" | "picture" => false,
            "codebook" | "nearest" | "heights" => has_units,
            "climb" | "umatrix" => has_lattice,
            "winners" | "labels" | "planes" | "unit" | "density" => has_units,
            "radius" => has_units && (model.radii.is_none() || model.classes.is_some()),
            "spectrum" => model.measures.iter().any(|it| it.key == "eigenvalue_1"),
            "quality" | "faults" | "shepard" => has_lattice || model.embedding.is_some(),
            _ => model.weights.is_some() || model.objective.is_some(),
        };
        let expected: Vec<_> =
            QUESTIONS.iter().map(|(name, _)| *name).filter(|name| expected(name)).collect();
        assert_eq!(answered(&mut run), expected, "{}", algorithm.id);
    }
}

#[test]
fn asking_for_every_view_and_exporting_twice_never_change_a_result() {
    for algorithm in algorithms::all() {
        let preset = small(algorithm.id, "wine");
        let mut plain = open(&preset);
        let last = bits(plain.complete());
        let mut paused = open(&preset);
        frame(paused.go_to(plain.step / 2));
        answered(&mut paused);
        let mut exports = || {
            let map = paused.map();
            let saved = finish(save(&paused.snapshot(), &Source::default(), true.into())).unwrap().map;
            (
                finish(rows_csv(&map, Dialect::Plain, Gaps::Left)),
                finish(codebook_csv(&map, Dialect::Plain)),
                cod(&map, Units::Own),
                serde_json::to_string(&saved).unwrap(),
            )
        };
        assert_eq!(exports(), exports(), "{preset}");
        assert_eq!(bits(paused.complete()), last, "{preset}");
    }
}

fn extreme(declared: &Declared, most_steps: f64, random: &mut Stream) -> Option<String> {
    let (low, high) = declared.param.limits;
    let cap = match declared.key.trim_start_matches("vq_") {
        "rows" | "cols" => 7.0,
        "samples" | "units" | "neighbors" | "perplexity" => 60.0,
        "steps" => most_steps,
        _ => high,
    };
    let high = high.min(cap).max(low);
    let number = [low, high, random.between(low, high), low + (high - low) * 1e-3][random.below(4)];
    match declared.param.kind {
        Kind::Real => Some(number.to_string()),
        Kind::Whole => Some(number.floor().to_string()),
        Kind::Choice(choices) => Some(choices[random.below(choices.len())].id.into()),
        Kind::Several(_) | Kind::Text | Kind::Prose | Kind::Formula => None,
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
        for case in 0..600 {
            if case >= 60 && opened >= 10 {
                break;
            }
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
    let mut run = open("data=pointer&steps=3000&rho=0.4");
    run.watch(1);
    assert!(run.go_to(700).change("rho=0.2").unwrap().is_none());
    run.edit(Change::Drag { unit: 7, to: [0.9, 0.1] }).unwrap();
    run.change("cooling=3").unwrap();
    run.go_to(1500).edit(Change::Pointer([0.2, 0.7])).unwrap();
    let last = bits(run.complete());
    assert_ne!(last, bits(open("data=pointer&steps=3000&rho=0.4").complete()));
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

#[test]
fn every_method_takes_a_drag_or_says_why_not() {
    for algorithm in algorithms::all() {
        let mut run = open(&small(algorithm.id, "two-classes"));
        let drag = Change::Drag { unit: 3, to: [1.1, 1.1] };
        if let Some(why) = algorithm.capabilities.refuses_drags {
            assert!(run.complete().edit(drag).unwrap_err().message.contains(why));
            continue;
        }
        let end = run.complete().step;
        run.edit(drag).unwrap();
        if let Some(centers) = &run.go_to(end).model().centers {
            assert_close(&centers[3], &[1.1, 1.1], 1e-6);
        }
        assert!(!run.finished(), "{}", algorithm.id);
        let last = bits(run.complete());
        assert_eq!(last, bits(open(&run.preset.to_string()).complete()), "{}", algorithm.id);
    }
}

#[test]
fn a_live_change_keeps_the_drags_before_and_after_it() {
    for step in [0, 2000, 8000, u64::MAX] {
        let mut run = open("algorithm=som&steps=10000&edits=5000:drag:3:0.1:0.1");
        let replacement = run.go_to(step).change("rate=0.3").unwrap();
        let preset = replacement.unwrap_or(run.preset).to_string();
        assert!(preset.contains("5000:drag:3:0.1:0.1") && preset.contains("0.3"), "at {step}: {preset}");
    }
}

#[test]
fn every_single_step_has_its_numbers_after_scrubbing_back() {
    for algorithm in ["som", "neural-gas"] {
        let mut run = open(&format!("algorithm={algorithm}&steps=300"));
        run.watch(1);
        run.go_to(300).go_to(0);
        for step in 1..=300 {
            assert!(frame(run.go_to(step)).last_move.is_some(), "{algorithm} at step {step}");
        }
    }
}

#[test]
fn a_worked_step_keeps_the_values_that_it_used() {
    let mut run = open("steps=3000&rho=0.4");
    run.go_to(10).go_to(11).change("rho=0.8").unwrap();
    let used = frame(run.go_to(11)).last_move.unwrap().values;
    assert!(used.contains(&("rho".into(), 0.4.into())));
    assert_eq!(run.values().number("rho"), 0.8);
}

#[test]
fn every_method_that_learns_sample_by_sample_has_the_numbers_that_its_note_shows() {
    let singly = algorithms::all().filter(|it| it.step_name == "sample").map(|it| (it.id, "", 3));
    for (id, keys, step) in singly.chain([("isotop", "&stepping=draws", 9), ("lle", "", 9)]) {
        let mut run = open(&(small(id, "two-classes") + keys));
        let map = run.go_to(step - 1).go_to(step).map();
        let Some(Answer::Worked { numbers, .. }) =
            finish(answer(&map, &run.values(), Question::Worked { node: 1 }))
        else {
            panic!("{id} has no worked step");
        };
        let path = format!("{}/www/content/notes/{id}.md", env!("CARGO_MANIFEST_DIR"));
        let note = std::fs::read_to_string(path).unwrap();
        assert!(note.contains("class=\"worked\""), "{id}");
        for (name, _) in note.split("\\val{").skip(1).filter_map(|rest| rest.split_once('}')) {
            assert!(
                numbers.iter().any(|it| it.0 == name) || run.values().get(name).is_some(),
                "{id}: {name}"
            );
        }
    }
}
