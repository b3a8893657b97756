use super::*;
use crate::algorithms;
use crate::analysis::measures::{full_measures, one_measure};
use crate::numeric::task::finish;
use crate::testing::{self, joining, refusal, small, trained};

const SOM: &str = "algorithm=som&rows=5&cols=5&steps=600&samples=200";
const AXES: &str = "phase_x=width:2.5,0.3&phase_y=rate:0.02,0.5";

fn diagram(preset: &str) -> Diagram {
    testing::open(preset).preset.diagram().unwrap()
}

fn judged(diagram: &Diagram, [panel, x, y]: [usize; 3], seed: u64) -> Attempt {
    finish(verdict(diagram, &Source::default(), Trial { panel, x, y, seed })).unwrap()
}

fn measure_of(preset: &str, key: &str) -> f64 {
    let map = testing::open(preset).complete().map();
    finish(full_measures(&map)).iter().find(|it| it.key == key).unwrap().value
}

#[test]
fn a_cell_is_the_run_that_names_its_values_and_leaves_the_other_keys_open() {
    let diagram = diagram(&format!("{SOM}&seed=9&{AXES}&goal=distortion<0.01&b.algorithm=lde"));
    for (panel, method) in ["som", "lde"].into_iter().enumerate() {
        for (x, y, values) in [(0, 1, "width=2.5&rate=0.5"), (1, 0, "width=0.3&rate=0.02")] {
            let alone = format!("{}&{values}&seed=2", SOM.replace("som", method));
            let distortion = measure_of(&alone, "distortion");
            let attempt = judged(&diagram, [panel, x, y], 2);
            assert_eq!((attempt.values, attempt.passed), (vec![distortion], distortion < 0.01));
            let played = diagram.preset_of(Trial { panel, x, y, seed: 2 }).unwrap().to_string();
            assert_eq!(trained(&played).preset, trained(&alone).preset);
        }
    }
}

#[test]
fn a_run_is_judged_at_goal_steps_and_keeps_its_edits() {
    let run = format!("{SOM}&edits=50:cooling:4");
    let diagram = diagram(&format!("{run}&{AXES}&goal=distortion<1&goal_steps=200"));
    let expected = measure_of(&format!("{run}&width=2.5&rate=0.02&until=200"), "distortion");
    assert_eq!(judged(&diagram, [0, 0, 0], 1).values, [expected]);
}

#[test]
fn one_measure_alone_has_the_value_of_the_full_result() {
    let few = "rows=4&cols=4&steps=300";
    let presets = [
        format!("algorithm=som&{few}&samples=100"),
        format!("algorithm=lde&{few}&data=iris&holdout=0.2&refit=weights"),
        format!("algorithm=som&{few}&data=swiss-roll&samples=100"),
        "algorithm=som&data=cities&steps=300".into(),
        "algorithm=som&data=slope&steps=300".into(),
        "algorithm=tsne&data=iris&steps=3".into(),
        "algorithm=gng&steps=300&samples=100".into(),
    ];
    for preset in presets {
        let map = testing::open(&preset).complete().map();
        for measure in finish(full_measures(&map)) {
            let alone = finish(one_measure(&map, &measure.key));
            assert_eq!(alone.map(f64::to_bits), Some(measure.value.to_bits()), "{preset}: {}", measure.key);
        }
    }
}

#[test]
fn every_method_gets_a_diagram_whose_goal_it_can_measure() {
    // PCA has no numeric key of its own.
    for algorithm in algorithms::all().filter(|it| it.id != "pca") {
        let preset = small(algorithm.id, "square").replace("samples=300", "samples=120") + joining(algorithm);
        let preset = testing::open(&preset).preset;
        let offer = preset.diagram_offer().unwrap_or_else(|| panic!("{} has no offer", algorithm.id));
        let offered = preset.changed(&offer.changes).unwrap().to_string();
        let steps = if algorithm.capabilities.embeds() { 6 } else { 2 };
        let diagram = diagram(&format!("{offered}&goal_steps={steps}"));
        assert_eq!(judged(&diagram, [0, 2, 1], 1).failure, None, "{offered}");
    }
}

#[test]
fn the_default_goal_is_no_folds_wherever_there_are_folds() {
    for (preset, goal) in [
        (format!("{SOM}&{AXES}"), "folded_share=0"),
        (format!("{SOM}&{AXES}&data=swiss-roll"), "topographic_error<=0.05"),
        (format!("{SOM}&{AXES}&b.algorithm=neural-gas"), "dead_units=0"),
        ("algorithm=isomap&phase_x=neighbors:8&phase_y=samples:50".into(), "trustworthiness>=0.95"),
    ] {
        assert_eq!(diagram(&preset).goal.goal, goal);
    }
}

#[test]
fn a_faulty_diagram_is_refused_with_its_cause() {
    for (keys, cause) in [
        ("phase_x=width:1,2", "Add phase_y"),
        ("phase_y=width:1,2", "Add phase_x"),
        ("phase_x=width&phase_y=rate:0.1", "a numeric key and 1 to 12 values"),
        ("phase_x=widht:1&phase_y=rate:0.1", "not a key of SOM"),
        ("phase_x=start:1&phase_y=rate:0.1", "not a numeric key"),
        ("phase_x=seed:1,2&phase_y=rate:0.1", "already runs the seeds"),
        ("phase_x=speed:1,2&phase_y=rate:0.1", "does not affect the run"),
        ("phase_x=rate:0.2&phase_y=rate:0.1", "both name rate"),
        ("phase_x=width:1,2,3,4,5,6,7,8,9,10,11,12,13&phase_y=rate:0.1", "13 values"),
        ("phase_x=width:1&phase_y=rate:0.1,2", "In phase_y, rate cannot be \"2\""),
        ("phase_x=rows:2.5&phase_y=rate:0.1", "a whole number"),
        ("phase_x=width:1,1.0&phase_y=rate:0.1", "twice"),
        ("phase_x=width:1&phase_y=rate:0.1&sweep=seed:1,2", "sweep"),
        ("phase_x=width:1&phase_y=rate:0.1&goal=stress<1", "neither a measure"),
        ("phase_x=width:1&phase_y=rate:0.1&goal=folded_share=0&data=iris", "two-dimensional"),
        ("phase_x=width:1&phase_y=rate:0.1&b.algorithm=kmeans", "not a key of k-means"),
        ("phase_x=width:1&phase_y=rate:0.1&b.goal=distortion<1", "share their axes"),
    ] {
        let message = refusal(&format!("algorithm=som&steps=10&{keys}")).message;
        assert!(message.contains(cause), "{keys}: {message}");
    }
}

#[test]
fn a_run_that_cannot_start_fails_only_its_own_cell() {
    let diagram = diagram("algorithm=tsne&data=iris&phase_x=perplexity:10,5000&phase_y=steps:2");
    assert_eq!(judged(&diagram, [0, 0, 0], 1).failure, None);
    let failed = judged(&diagram, [0, 1, 0], 1);
    assert!(!failed.passed && failed.failure.is_some());
}

#[test]
fn a_diagram_is_no_exercise_and_follows_a_change_of_method_where_it_can() {
    let mut run = testing::open(&format!("{SOM}&{AXES}&goal=folded_share=0"));
    assert!(!run.preset.is_exercise());
    assert!(run.change("phase_y=").is_err());
    let mut changed =
        |changes: &str| Preset::parse(&run.change(changes).unwrap().unwrap().to_string()).unwrap();
    assert!(changed("algorithm=lde").is_diagram());
    for changes in ["algorithm=kmeans", &Preset::diagram_exit()] {
        let plain = changed(changes);
        assert!(!plain.is_diagram() && !plain.is_exercise(), "{changes}");
    }
}

#[test]
fn a_probe_does_a_share_of_the_work_that_shrinks_as_the_run_grows() {
    let diagram = diagram("algorithm=som&rows=30&cols=30&phase_x=steps:100,1e7,1e8&phase_y=rate:0.1");
    let [short, long, longer] =
        [0, 1, 2].map(|x| finish(probe(&diagram, &Source::default(), Trial { panel: 0, x, y: 0, seed: 1 })));
    assert_eq!(short, 1.0);
    assert!((9.0..11.0).contains(&(long / longer)), "{long} {longer}");
}
