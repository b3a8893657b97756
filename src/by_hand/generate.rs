//! Draws situations until one is fair: it has no near-ties, and a careless answer is not accepted by luck.

use super::situation::{Ask, Method, Point, Settings, Situation, distance, toward};
use crate::error::{Error, Result};
use crate::numeric::order::{ascending, sorted_by};
use crate::numeric::random::{Purpose, Stream};

/// Everything lies at whole coordinates from 1 to `SIDE - 1`, on a grid that runs from 0 to `SIDE`.
pub const SIDE: usize = 10;
/// A dragged unit counts as right within this distance of its true place.
pub const TOLERANCE: f64 = 0.3;
const MOST_DRAWS: usize = 20_000;
/// No two marks are closer than this, so that each can be seen and touched.
const LEAST_GAP: f64 = 2.0;
const LONGEST_LINK: f64 = 4.5;

pub fn generate(settings: Settings, ask: Ask, seed: u64) -> Result<Situation> {
    let mut random = Stream::new(seed, Purpose::Data);
    // The outcome is chosen first, so that neither answer is the better guess.
    let wants_growth = random.below(2) == 0;
    for _ in 0..MOST_DRAWS {
        let situation = draw(settings, ask, &mut random);
        let is_fair = match ask {
            Ask::Winner => has_clear_winner(&situation),
            Ask::Move => has_clear_move(&situation),
            Ask::Radius => {
                has_clear_growth(&situation) && situation.radius_grows(situation.asked) == wants_growth
            }
        };
        if is_fair {
            return Ok(situation);
        }
    }
    Err(Error::new(
        "These settings give no step that can be told apart by hand. Use a rate near 0.5, a width near 1 and a rho near 0.25.",
    ))
}

fn draw(settings: Settings, ask: Ask, random: &mut Stream) -> Situation {
    let (units, points) = match (settings.method, ask) {
        (Method::KMeans, Ask::Move) => (3, 8),
        (Method::Lde | Method::KMeans, _) => (4, 0),
        _ => (5, 0),
    };
    let is_chain = matches!(settings.method, Method::Som | Method::Lde);
    let mut marks = Vec::new();
    for _ in 0..units {
        let previous = marks.last().copied().filter(|_| is_chain);
        marks.push(free_place(&marks, previous, random));
    }
    for _ in 0..=points {
        marks.push(free_place(&marks, None, random));
    }
    let kernels = if settings.method == Method::Lde { units } else { 0 };
    Situation {
        settings,
        centers: marks[..units].to_vec(),
        radii: (0..kernels).map(|_| (2 + random.below(3)) as f64).collect(),
        points: marks[units + 1..].to_vec(),
        sample: marks[units],
        asked: random.below(units),
    }
}

/// Draws a grid point away from the `taken` places, and within a link of `previous` if there is room for that.
fn free_place(taken: &[Point], previous: Option<Point>, random: &mut Stream) -> Point {
    let grid = (1..SIDE).flat_map(|x| (1..SIDE).map(move |y| [x as f64, y as f64]));
    let mut places: Vec<Point> = grid.filter(|place| !taken.contains(place)).collect();
    let is_apart = |place: &Point| taken.iter().all(|&other| distance(*place, other) >= LEAST_GAP);
    let is_linked =
        |place: &Point| previous.is_none_or(|previous| distance(*place, previous) <= LONGEST_LINK);
    for is_wanted in [&is_apart as &dyn Fn(&Point) -> bool, &is_linked] {
        if places.iter().any(is_wanted) {
            places.retain(is_wanted);
        }
    }
    places[random.below(places.len())]
}

/// The ratio of the second lowest score to the lowest.
fn margin(scores: &[f64]) -> f64 {
    let sorted = sorted_by(scores, |&score| score);
    sorted[1] / sorted[0]
}

/// The runner-up must be close enough to tempt. Among kernels, the nearest center is the tempting answer.
fn has_clear_winner(situation: &Situation) -> bool {
    let margin = margin(&situation.scores());
    if situation.settings.wins_by_activity {
        return margin > 1.15 && situation.winner() != situation.nearest(situation.sample);
    }
    (1.1..1.7).contains(&margin)
}

fn has_clear_move(situation: &Situation) -> bool {
    let unit = situation.asked;
    let center = situation.centers[unit];
    let target = situation.moved(unit);
    if situation.settings.method == Method::KMeans {
        let has_no_tie =
            situation.points.iter().all(|&point| margin(&situation.squared_distances(point)) > 1.2);
        return has_no_tie
            && (3..=4).contains(&situation.members(unit).len())
            && distance(center, target) >= 1.0;
    }
    let scores = situation.scores();
    let order = ascending(&scores);
    let has_no_tie = order.windows(2).take(3).all(|pair| scores[pair[1]] > 1.1 * scores[pair[0]]);
    // A student who forgets the other factors moves the unit by the whole learning rate.
    let careless = toward(center, situation.sample, situation.settings.rate);
    let needs_factors = situation.share(unit) < situation.settings.rate;
    has_no_tie
        && situation.separation(unit) <= 1
        && distance(center, target) >= 3.0 * TOLERANCE
        && (!needs_factors || distance(careless, target) > 2.0 * TOLERANCE)
}

fn has_clear_growth(situation: &Situation) -> bool {
    let ratio = situation.q(situation.asked) / situation.settled_q();
    (0.3..0.9).contains(&ratio) || (1.1..3.0).contains(&ratio)
}
