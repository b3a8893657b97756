use super::Question;
use super::situation::{Method, Point, Settings, Situation, toward};
use super::wording::name;
use crate::numeric::matrix::Matrix;
use crate::testing::{assert_close, open};

const KINDS: [(&str, &str); 9] = [
    ("som", "winner"),
    ("som", "move"),
    ("lde", "winner"),
    ("lde", "move"),
    ("lde", "radius"),
    ("kmeans", "winner"),
    ("kmeans", "move"),
    ("neural-gas", "winner"),
    ("neural-gas", "move"),
];

fn question(method: &str, ask: &str, seed: u64) -> Question {
    Question::new(&format!("algorithm={method}"), ask, seed).unwrap()
}

fn points_of(matrix: &Matrix) -> Vec<Point> {
    matrix.iter().map(|row| [row[0], row[1]]).collect()
}

#[test]
fn the_online_rules_take_the_steps_of_the_trainers() {
    let chain = "lattice=chain&rows=1&cols=5&start=random";
    let kernels = format!("algorithm=lde&{chain}&rho=0.25&radius=0.5&radius_start=random&radius_rate=0.1");
    for (method, keys, wins_by_activity) in [
        (Method::Som, format!("algorithm=som&{chain}"), false),
        (Method::Lde, kernels.clone(), false),
        (Method::Lde, format!("{kernels}&winner=activity"), true),
        (Method::NeuralGas, "algorithm=neural-gas&units=5".into(), false),
    ] {
        for seed in 1..=8 {
            let model = open(&format!("{keys}&rate=0.5&width=1.5&seed={seed}")).go_to(1).model();
            let update = model.update.as_ref().unwrap();
            let situation = Situation {
                settings: Settings { method, rate: 0.5, width: 1.5, rho: 0.25, wins_by_activity },
                centers: points_of(&update.centers_before),
                radii: update.radii_before.clone().unwrap_or_default(),
                points: Vec::new(),
                sample: [update.sample[0], update.sample[1]],
                asked: 0,
            };
            assert_eq!(situation.winner(), update.winner, "{keys}");
            for (unit, center) in model.centers.as_ref().unwrap().iter().enumerate() {
                assert_close(&situation.moved(unit), center, 1e-4);
            }
            for (unit, (after, before)) in model.radii.iter().flatten().zip(&situation.radii).enumerate() {
                if (after - before).abs() > 1e-6 && *before > 0.01 {
                    assert_eq!(situation.radius_grows(unit), after > before, "{keys}");
                }
            }
        }
    }
}

#[test]
fn the_rule_of_k_means_takes_the_iteration_of_the_trainer() {
    let mut run = open("algorithm=kmeans&units=3&samples=40");
    let situation = Situation {
        centers: points_of(run.model().centers.as_ref().unwrap()),
        points: points_of(&run.data.points),
        ..question("kmeans", "move", 1).situation
    };
    for (unit, center) in run.go_to(1).model().centers.as_ref().unwrap().iter().enumerate() {
        assert_close(&situation.moved(unit), center, 1e-12);
    }
}

#[test]
fn exactly_one_choice_is_right_and_no_choice_is_the_best_guess() {
    for (method, ask) in KINDS.into_iter().filter(|(_, ask)| *ask != "move") {
        let mut right_answers = Vec::new();
        for seed in 1..=40 {
            let question = question(method, ask, seed);
            let letters = (0..question.instance().centers.len()).map(|unit| name(unit).to_string());
            let mut choices = if ask == "radius" {
                vec!["grows".into(), "shrinks".into()]
            } else {
                letters.collect::<Vec<_>>()
            };
            choices.retain(|choice| question.mark(choice).unwrap().is_right);
            assert_eq!(choices.len(), 1, "{method} {ask} {seed}");
            right_answers.append(&mut choices);
        }
        let share_of =
            |answer: &String| right_answers.iter().filter(|it| *it == answer).count() as f64 / 40.0;
        assert!(right_answers.iter().all(|answer| share_of(answer) < 0.75), "{method} {ask}");
    }
}

#[test]
fn a_move_is_right_near_its_target_and_wrong_if_the_unit_stays() {
    for (method, ask) in KINDS.into_iter().filter(|(_, ask)| *ask == "move") {
        for seed in 1..=15 {
            let question = question(method, ask, seed);
            let mark = |[x, y]: Point| question.mark(&format!("{x},{y}")).unwrap();
            let stays = mark(question.situation.centers[question.situation.asked]);
            let [x, y] = stays.target.unwrap();
            assert!(!stays.is_right && stays.explanation.starts_with("You left the unit"), "{method} {seed}");
            assert!(mark([x + 0.2, y - 0.2]).is_right && !mark([x + 0.4, y]).is_right, "{method} {seed}");
        }
    }
}

#[test]
fn a_miss_that_forgets_the_neighborhood_is_named() {
    let mut questions = (1..).map(|seed| question("som", "move", seed));
    let question = questions.find(|it| it.situation.asked != it.situation.winner()).unwrap();
    let Situation { centers, sample, asked, .. } = &question.situation;
    let [x, y] = toward(centers[*asked], *sample, 0.5);
    let explanation = question.mark(&format!("{x},{y}")).unwrap().explanation;
    assert!(explanation.starts_with("You moved the unit by the whole learning rate"), "{explanation}");
    assert!(explanation.contains("value is 0.61"), "{explanation}");
}

#[test]
fn what_cannot_be_asked_or_marked_is_refused() {
    for (preset, ask, words) in [
        ("algorithm=tsne", "move", "needs algorithm=som"),
        ("algorithm=som", "radius", "Only algorithm=lde"),
        ("algorithm=som", "loser", "Use winner, move or radius"),
        ("algorithm=som&rate=0.001", "move", "Use a rate near 0.5"),
    ] {
        assert!(Question::new(preset, ask, 1).err().unwrap().message.contains(words), "{preset}");
    }
    for (ask, answer) in [("winner", "Z"), ("move", "NaN,1"), ("move", "3"), ("radius", "stays")] {
        assert!(question("lde", ask, 1).mark(answer).is_err(), "{answer}");
    }
}
