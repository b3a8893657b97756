use super::*;
use crate::algorithms;
use crate::numeric::task::finish;
use crate::params::Kind;
use crate::preset::edit::Change;
use crate::protocol::frame::frame;
use crate::run::Driver;
use crate::testing::{joining, open, refusal, small, trained, try_open};
use proptest::prelude::*;
use proptest::sample::Index;

const SOM: &str = "algorithm=som&samples=100&steps=600&goal=folded_share=0";

/// Makes a change as the page does. A refused change leaves the run as it was.
fn change(run: &mut Driver, changes: &str) {
    if let Ok(Some(preset)) = run.change(changes)
        && let Ok(opened) = try_open(&preset.to_string(), None)
    {
        *run = opened;
    }
}

fn in_the_page(run: &Driver) -> Result<Attempt> {
    finish(attempt(&run.preset, &run.preset, &Source::default(), 1))
}

fn by_check(task: &str, link: &str) -> Result<Attempt> {
    finish(attempt(&open(task).preset, &Preset::parse(link)?, &Source::default(), 1))
}

#[test]
fn a_locked_value_stays_even_after_it_has_happened_to_equal_its_default() {
    let mut run = open(&format!("{SOM}&rows=10&cols=2&width=1&may_change=rows"));
    change(&mut run, "rows=2");
    change(&mut run, "rows=8");
    assert_eq!([run.preset.values.number("rows"), run.preset.values.number("width")], [8.0, 1.0]);
    assert_eq!(run.preset.answer_text().unwrap(), "rows=8");
    change(&mut run, "handed_out=");
    assert_eq!(run.preset.values.number("rows"), 10.0);
}

#[test]
fn the_edits_of_a_task_stay_unless_they_would_undo_the_students_change() {
    let task = format!("{SOM}&may_change=width,rate&edits=100:rate:0.3");
    let mut run = open(&task);
    for (changes, edits) in [("width=3", 1), ("edits=", 1), ("seed=5", 1), ("rate=0.2", 0)] {
        change(&mut run, changes);
        assert_eq!(run.preset.edits.len(), edits, "{changes}");
        assert_eq!(by_check(&task, &run.preset.to_string()).unwrap(), in_the_page(&run).unwrap());
    }
}

#[test]
fn a_forbidden_change_is_neither_offered_nor_taken() {
    let task =
        "algorithm=isomap&data=swiss-roll&samples=300&neighbors=2&goal=continuity>0.9&may_change=neighbors";
    let mut run = open(task);
    let fixes = frame(run.go_to(u64::MAX)).failure.unwrap().fixes;
    assert!(!fixes.is_empty() && fixes.iter().all(|fix| fix.keys == ["neighbors"]));
    assert!(run.change("join=yes").is_err());
    assert!(open(SOM).edit(Change::Sample([0.5, 0.5])).is_err());
}

#[test]
fn a_free_key_that_a_link_leaves_out_has_its_default() {
    let task = format!("{SOM}&width=1&may_change=width");
    assert_eq!(by_check(&task, SOM), by_check(&task, &format!("{SOM}&width=5")));
    assert_ne!(by_check(&task, SOM), by_check(&task, &task));
}

#[test]
fn a_goal_that_can_never_be_judged_is_refused_when_it_is_opened_or_typed() {
    for goal in [",", "folds=0", "stress<1", "start=1"] {
        assert_eq!(refusal(&format!("algorithm=som&goal={goal}")).key.unwrap(), "goal");
        assert!(open("algorithm=som").change(&format!("goal={goal}")).is_err(), "{goal}");
    }
    assert!(refusal("algorithm=kmeans&goal=folded_share=0").message.contains("folded_share"));
}

#[test]
fn a_goal_can_name_every_measure_that_a_method_gives() {
    for algorithm in algorithms::all() {
        let preset = small(algorithm.id, "square") + joining(algorithm);
        let mut run = open(&preset);
        for key in trained(&preset).measures.keys() {
            assert!(run.change(&format!("goal={key}>0")).is_ok(), "{}: {key}", algorithm.id);
        }
    }
}

#[test]
fn an_answer_that_takes_far_more_work_than_its_task_is_not_judged() {
    let task = format!("{SOM}&may_change=steps");
    let with_steps = |steps: &str| by_check(&task, &task.replace("600", steps));
    assert!(with_steps("1000000000").unwrap_err().message.contains("20 times the work"));
    assert!(with_steps("6000").is_ok());
}

const TASKS: [&str; 6] = [
    "algorithm=som&steps=300&rows=5&cols=2&width=1&goal=folded_share=0&may_change=rows",
    "algorithm=som&steps=300&rows=4&cols=4&goal=distortion<1&may_change=cols,width,rate&edits=50:rate:0.3",
    "algorithm=neural-gas&steps=300&units=8&width=2&start=outside&goal=dead_units=0&may_change=units,start",
    "algorithm=lde&data=iris&steps=300&rows=3&cols=3&radius=1&goal=mean_radius<1&may_change=scale,rho",
    "algorithm=som&steps=300&rows=3&cols=3&goal=groups_found=1,groups<3&may_change=groups,cooling",
    "algorithm=isomap&data=iris&neighbors=30&goal=continuity>0.9&may_change=neighbors,quantizer",
];

/// Every change that some control of the lab could ask for, whether or not the task allows it.
fn every_change(run: &Driver) -> Vec<String> {
    let mut changes: Vec<String> =
        ["edits=", "handed_out=", "seed=7", "groups=2", "join=yes", "start=pca"].map(Into::into).into();
    let goal = Goal::read(&run.preset.values);
    for it in run.preset.declared().iter().filter(|it| goal.free_keys().contains(&it.key.as_str())) {
        let values = match it.param.kind {
            Kind::Choice(choices) => choices.iter().map(|choice| choice.id).collect(),
            Kind::Whole => vec!["2", "4", "8", "30"],
            _ => vec!["0.1", "0.3", "1", "2"],
        };
        changes.extend(values.iter().map(|value| format!("{}={value}", it.key)));
    }
    changes
}

proptest! {
    #![proptest_config(crate::testing::cases(60))]

    #[test]
    fn whatever_a_student_can_reach_gets_one_verdict(task: Index, picks in prop::collection::vec(any::<Index>(), 1..7)) {
        let task = *task.get(&TASKS);
        let mut run = open(task);
        for pick in picks {
            let changes = every_change(&run);
            change(run.go_to(60), pick.get::<String>(&changes));
        }
        let verdict = in_the_page(&run);
        prop_assert!(verdict.is_ok(), "{}: {verdict:?}", run.preset);
        let link = run.preset.to_string();
        prop_assert_eq!(&by_check(task, &link), &verdict);
        prop_assert_eq!(&in_the_page(&open(&link)), &verdict);
    }
}
