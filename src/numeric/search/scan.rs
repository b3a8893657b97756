//! Finds the candidates for each point's nearest neighbors by comparing points in single precision.
//!
//! The points are divided into cells, which are small enough to stay in the processor's cache. Every cell meets every
//! other cell once. A [`Plan`] says which of their points are compared, and each comparison serves both points.

use super::candidates::Candidates;
use super::rows::{Rows, Selected, squared_distances};
use super::shrinking::Shrinking;
use crate::numeric::matrix::Matrix;
use crate::numeric::parallel;
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::simd::LANES;
use crate::numeric::task::{report, work};
use wide::f32x4;

pub const PHASE: &str = "Finding neighbors";
/// The cells are dealt to this many teams. A meeting of two teams is one thread's job.
const TEAMS: usize = 32;

pub struct Plan {
    /// The points in each cell.
    pub cells: Vec<Vec<usize>>,
    /// For each point, the cells with whose points it is compared. `None` compares all pairs.
    pub probed: Option<Vec<Vec<u32>>>,
}

impl Plan {
    pub fn all_pairs(points: usize) -> Self {
        const CELL: usize = 128;
        // The order is random. In a sorted table, each point would keep meeting nearer points, and would have to
        // record every one of them.
        let order = Stream::new(0, Purpose::Search).permutation(points);
        Self { cells: order.chunks(CELL).map(<[usize]>::to_vec).collect(), probed: None }
    }
}

pub struct Cell {
    index: usize,
    pub members: Vec<usize>,
    rows: Rows,
    pub candidates: Candidates,
    /// For each cell, the places in `members` of the points that probe it. `None` stands for all members.
    probers: Option<Vec<Vec<usize>>>,
}

/// The places of two points in their cells, and their approximate squared distance.
type Pair = (usize, usize, f32);

pub async fn scan(points: &Matrix, shrinking: &Shrinking, plan: Plan, count: usize) -> Vec<Cell> {
    let Plan { cells, probed } = plan;
    let total = cells.len();
    let start = async |(index, members): (usize, Vec<usize>)| {
        let rows = Rows::new(points, &members, shrinking).await;
        let candidates = Candidates::new(rows.squared_norms.clone(), points.cols(), count);
        let probers = probed.as_ref().map(|probed| probers(&members, probed, total));
        let mut cell = Cell { index, members, rows, candidates, probers };
        cell.meet_itself().await;
        cell
    };
    report(PHASE, 0, TEAMS);
    let mut cells = parallel::map(cells.into_iter().enumerate().collect(), start).await;

    let mut teams: Vec<&mut [Cell]> = cells.chunks_mut(total.div_ceil(TEAMS)).collect();
    teams.resize_with(TEAMS, Default::default);
    parallel::map(teams.iter_mut().collect(), async |team| meet_within(team).await).await;
    // This is the circle method for a round-robin tournament. No team has two meetings in a round, and the order of a
    // team's meetings does not depend on the threads.
    for round in 1..TEAMS {
        report(PHASE, round, TEAMS);
        let (front, back) = teams.split_at_mut(TEAMS / 2);
        let meetings =
            front.iter_mut().zip(back.iter_mut().rev()).filter(|(a, b)| !a.is_empty() && !b.is_empty());
        parallel::map(meetings.collect(), async |(a, b)| meet_teams(a, b).await).await;
        teams[1..].rotate_right(1);
    }
    cells
}

fn probers(members: &[usize], probed: &[Vec<u32>], cells: usize) -> Vec<Vec<usize>> {
    let mut probers = vec![Vec::new(); cells];
    for (place, &point) in members.iter().enumerate() {
        probed[point].iter().for_each(|&cell| probers[cell as usize].push(place));
    }
    probers
}

async fn meet_within(team: &mut [Cell]) {
    for count in 1..team.len() {
        let (earlier, rest) = team.split_at_mut(count);
        meet_teams(earlier, &mut rest[..1]).await;
    }
}

async fn meet_teams(first: &mut [Cell], second: &mut [Cell]) {
    for a in first {
        for b in second.iter_mut() {
            meet(a, b).await;
        }
    }
}

/// Compares each pair of points of which at least one probes the other's cell.
async fn meet(a: &mut Cell, b: &mut Cell) {
    let [from_a, from_b] = [a.probers_of(b), b.probers_of(a)];
    if from_a.is_empty() && from_b.is_empty() {
        return;
    }
    compare(a, &from_a, b, &b.places()).await;
    let mut rest_of_a = a.places();
    rest_of_a.retain(|place| from_a.binary_search(place).is_err());
    compare(b, &from_b, a, &rest_of_a).await;
}

async fn compare(a: &mut Cell, in_a: &[usize], b: &mut Cell, in_b: &[usize]) {
    /// After this many points of `a`, the reaches are brought up to date.
    const BAND: usize = 32;
    let mut pairs = Vec::new();
    for band in in_a.chunks(BAND) {
        close_pairs(a, band, b, in_b, &mut pairs);
        work(band.len() * in_b.len() * a.rows.cost() + 60 * pairs.len()).await;
        for (x, y, square) in pairs.drain(..) {
            a.candidates.offer(x, b.members[y], square);
            b.candidates.offer(y, a.members[x], square);
        }
    }
}

/// Adds the pairs that lie within the reach of either of their points.
#[inline(never)]
fn close_pairs(a: &Cell, in_a: &[usize], b: &Cell, in_b: &[usize], pairs: &mut Vec<Pair>) {
    let prepare = |two: &[usize]| (a.rows.some(two), [a.reach(two, 0), a.reach(two, 1)]);
    let twos: Vec<(Selected<2>, [f32; 2])> = in_a.chunks(2).map(prepare).collect();
    for ys in in_b.chunks(LANES) {
        let four = b.rows.some(ys);
        let reaches = f32x4::from([b.reach(ys, 0), b.reach(ys, 1), b.reach(ys, 2), b.reach(ys, 3)]);
        for (at, (two, own)) in twos.iter().enumerate() {
            let squares = squared_distances(two, &four);
            let close = |x: usize| squares[x].simd_le(reaches.fast_max(f32x4::splat(own[x]))).to_bitmask();
            let mut lanes = close(0) | close(1) << LANES;
            while lanes != 0 {
                let [x, y] =
                    [lanes.trailing_zeros() as usize / LANES % 2, lanes.trailing_zeros() as usize % LANES];
                pairs.push((in_a[2 * at + x], ys[y], squares[x].as_array()[y]));
                lanes &= lanes - 1;
            }
        }
    }
}

impl Cell {
    fn places(&self) -> Vec<usize> {
        (0..self.members.len()).collect()
    }

    fn probers_of(&self, other: &Self) -> Vec<usize> {
        self.probers.as_ref().map_or_else(|| self.places(), |probers| probers[other.index].clone())
    }

    /// The reach of the point at `places[at]`, or 0 if the list is shorter than that.
    #[inline(always)]
    fn reach(&self, places: &[usize], at: usize) -> f32 {
        places.get(at).map_or(0.0, |&place| self.candidates.reaches[place])
    }

    async fn meet_itself(&mut self) {
        let places = self.places();
        let mut pairs = Vec::new();
        for two in places.chunks(2) {
            close_pairs(self, two, self, &places[..=two[0]], &mut pairs);
            work(2 * two[0] * self.rows.cost() + 60 * pairs.len()).await;
            for (x, y, square) in pairs.drain(..).filter(|(x, y, _)| y < x) {
                self.candidates.offer(x, self.members[y], square);
                self.candidates.offer(y, self.members[x], square);
            }
        }
    }
}
