//! The words of a step by hand. They use the markup of a story's stops: `$…$` for a formula, and `[[winner]]`
//! for a term that has a color.

use super::generate::TOLERANCE;
use super::situation::{Ask, Method, Point, Situation, distance, toward};
use crate::numeric::order::ascending;

const SAMPLE: &str = r"\sample{\mathbf v}";

pub fn name(unit: usize) -> char {
    (b'A' + unit as u8) as char
}

/// Rounds a number to two decimals, and drops trailing zeros.
fn number(value: f64) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

fn pair([x, y]: Point) -> String {
    format!("({},\u{a0}{})", number(x), number(y))
}

/// Lists a value for each unit, from the lowest to the highest.
fn ranked(values: &[f64]) -> String {
    let entries =
        ascending(values).into_iter().map(|unit| format!("{} for {}", number(values[unit]), name(unit)));
    entries.collect::<Vec<_>>().join(", ")
}

pub fn prompt(situation: &Situation, ask: Ask) -> String {
    let unit = name(situation.asked);
    let sample = format!("The [[sample]] is ${SAMPLE}$ = {}.", pair(situation.sample));
    let settings = situation.settings;
    let rate = settings.rate;
    let width = settings.width;
    let on_a_chain = format!(
        r"The chain links the units in alphabetical order. The [[neighborhood]] is $\neighborhood{{\Lambda}} = \exp(-r^2 / (2 \cdot {width}^2))$, where $r$ counts the links between a unit and the [[winner]]."
    );
    match (ask, settings.method) {
        (Ask::Winner, Method::KMeans) => {
            format!(
                "The marked point lies at {}. To which unit does k-means assign the point?",
                pair(situation.sample)
            )
        }
        (Ask::Winner, _) if settings.wins_by_activity => format!(
            "{sample} Each circle shows the [[radius]] of a kernel. Under the paper's rule, the most active kernel is the [[winner]]. Which unit wins?"
        ),
        (Ask::Winner, _) => format!("{sample} Which unit is the [[winner]]?"),
        (Ask::Move, Method::KMeans) => {
            format!(
                "The gray dots are the whole data set. Where is unit {unit} after one iteration of k-means?"
            )
        }
        (Ask::Move, Method::NeuralGas) => format!(
            r"{sample} The learning rate is {rate}. The [[neighborhood]] is $\neighborhood{{\exp(-k / {width})}}$ for the unit of rank $k$, and the [[winner]] has rank 0. Where is unit {unit} after this step?"
        ),
        (Ask::Move, Method::Som) => {
            format!(
                r"{sample} The learning rate is $\eta = {rate}$. {on_a_chain} Where is unit {unit} after this step?"
            )
        }
        (Ask::Move, Method::Lde) => format!(
            r"{sample} The learning rate is $\eta = {rate}$, and the {} wins. {on_a_chain} Where is the center of unit {unit} after this step?",
            if settings.wins_by_activity { "most active kernel" } else { "nearest center" }
        ),
        (Ask::Radius, _) => format!(
            r"{sample} The radius scale is $\rho = {}$, and the data has $d = 2$ dimensions. Does this step make the [[radius]] of unit {unit} grow or shrink?",
            settings.rho
        ),
    }
}

/// The solution, with every intermediate number.
pub fn solution(situation: &Situation, ask: Ask) -> String {
    let unit = situation.asked;
    match (ask, situation.settings.method) {
        (Ask::Winner, _) => finding_the_winner(situation),
        (Ask::Move, Method::KMeans) => {
            let members: Vec<_> = situation.members(unit).into_iter().map(pair).collect();
            format!(
                "The points that are nearer to {} than to any other unit are {}. The unit moves to their mean, which is {}.",
                name(unit),
                members.join(", "),
                pair(situation.moved(unit))
            )
        }
        (Ask::Move, _) => format!("{} {}", finding_the_winner(situation), moving(situation)),
        (Ask::Radius, _) => {
            let (side, outcome) =
                if situation.radius_grows(unit) { ("above", "grows") } else { ("below", "shrinks") };
            format!(
                r"For unit {}, ${}$. That is {side} $\rho d = {}$, so the [[radius]] {outcome}.",
                name(unit),
                q_formula(situation),
                number(situation.settled_q())
            )
        }
    }
}

fn finding_the_winner(situation: &Situation) -> String {
    let scores = ranked(&situation.scores());
    let winner = name(situation.winner());
    if situation.settings.wins_by_activity {
        return format!(
            r"The most active kernel has the smallest $q = \Vert {SAMPLE} - \mathbf w \Vert^2 / \radius{{\sigma}}^2$. The values are {scores}, so {winner} is the [[winner]]."
        );
    }
    match situation.settings.method {
        Method::KMeans => {
            format!("The squared distances to the point are {scores}, so the point goes to {winner}.")
        }
        _ => format!("The squared distances to the [[sample]] are {scores}, so {winner} is the [[winner]]."),
    }
}

fn q_formula(situation: &Situation) -> String {
    let unit = situation.asked;
    format!(
        r"q = \Vert {SAMPLE} - \mathbf w \Vert^2 / \radius{{\sigma}}^2 = {} / {}^2 = {}",
        situation.squared_distances(situation.sample)[unit],
        situation.radii[unit],
        number(situation.q(unit))
    )
}

fn moving(situation: &Situation) -> String {
    let unit = situation.asked;
    let letter = name(unit);
    let neighborhood = number(situation.neighborhood(unit));
    let symbol = if situation.settings.method == Method::NeuralGas { "k" } else { "r" };
    let mut sentences = vec![format!(
        "Unit {letter} has ${symbol} = {}$, so its [[neighborhood]] value is {neighborhood}.",
        situation.separation(unit)
    )];
    let mut factors = format!(r"{} \cdot \neighborhood{{{neighborhood}}}", situation.settings.rate);
    if situation.settings.method == Method::Lde {
        let activity = number(situation.activity(unit));
        sentences
            .push(format!("With ${}$, its activity is $K = e^{{-q/2}} = {activity}$.", q_formula(situation)));
        factors += &format!(r" \cdot {activity}");
    }
    sentences.push(format!(
        "The unit moves ${factors} = {}$ of the way from {} to the [[sample]], and arrives at {}.",
        number(situation.share(unit)),
        pair(situation.centers[unit]),
        pair(situation.moved(unit))
    ));
    sentences.join(" ")
}

/// Says what went wrong when a student chose `unit` as the winner.
pub fn wrong_winner(situation: &Situation, unit: usize) -> String {
    let letter = name(unit);
    if !situation.settings.wins_by_activity {
        format!("Another unit is nearer than {letter}.")
    } else if unit == situation.nearest(situation.sample) {
        format!("{letter} has the nearest center, but a wider kernel can be more active from farther away.")
    } else {
        format!("Another kernel is more active than {letter}.")
    }
}

/// Says what went wrong when a student moved the unit to `answer`.
pub fn wrong_move(situation: &Situation, answer: Point) -> &'static str {
    let center = situation.centers[situation.asked];
    let sample = situation.sample;
    if distance(answer, center) <= TOLERANCE {
        return "You left the unit where it was, but the unit does move.";
    }
    if situation.settings.method == Method::KMeans {
        return "The unit moves to the mean of its own points, and your place is not that mean.";
    }
    let length = distance(center, sample);
    let along = [0, 1].map(|axis| (answer[axis] - center[axis]) * (sample[axis] - center[axis]));
    let share = (along[0] + along[1]) / (length * length);
    if share < 0.0 || distance(answer, toward(center, sample, share)) > TOLERANCE {
        "A unit moves along the straight line toward the [[sample]], and your place is off that line."
    } else if distance(answer, toward(center, sample, situation.settings.rate)) <= TOLERANCE {
        "You moved the unit by the whole learning rate, but the rule multiplies the rate by a factor below 1."
    } else if share > situation.share(situation.asked) {
        "The direction is right, but the unit does not move that far."
    } else {
        "The direction is right, but the unit moves farther."
    }
}
