//! Computes the variables for one sample, and evaluates the three formulas.

use crate::algorithms::online::Scheduled;
use crate::formula::expression::{Expression, VARIABLES, Variable};
use crate::formula::program::{Column, Columns, Program};
use crate::lattice::Lattice;
use crate::lattice::codebook::Codebook;
use crate::numeric::order::ascending;
use wide::f32x4;

/// The formulas see no width below this. The square of a smaller width would round to 0 in f32, and a Gaussian
/// would then give the winner a pull of 0 / 0.
const LEAST_WIDTH: f64 = 1.1e-19;

pub struct Formulas {
    pub score: Expression,
    pub pull: Expression,
    pub growth: Expression,
}

impl Formulas {
    pub fn grows(&self) -> bool {
        self.growth != Expression::Number(1.0)
    }

    pub fn uses(&self, variable: Variable) -> bool {
        [&self.score, &self.pull, &self.growth].iter().any(|formula| formula.uses(variable))
    }
}

/// Counts the wins of each unit. Every unit starts with one win, so that all shares start equal.
#[derive(Clone)]
pub struct Wins {
    counts: Column,
    total: f64,
}

impl Wins {
    pub fn new(map: &Codebook) -> Self {
        Self { counts: vec![f32x4::ONE; map.blocks()], total: map.lattice.units() as f64 }
    }

    #[inline]
    pub fn count(&mut self, map: &Codebook, unit: usize, wins: f32) {
        let (block, lane) = map.slot(unit);
        self.counts[block].as_mut_array()[lane] += wins;
        self.total += f64::from(wins);
    }
}

pub struct Evaluator {
    columns: Columns,
    score: Program,
    pull: Program,
    growth: Program,
    /// Which variables need to be computed.
    wanted: [bool; VARIABLES.len()],
    /// The scheduled values that the programs were last prepared for.
    scheduled: Option<Scheduled>,
    lattice: Lattice,
    /// The x and y position of each unit on the lattice, in blocks of four units.
    places: Vec<[f32x4; 2]>,
    /// A mask with all bits set in the lanes that hold a unit.
    occupied: Column,
    /// The factor that converts a length in the working space to the unit that presets use.
    scale: f32,
}

impl Evaluator {
    pub fn new(formulas: &Formulas, map: &Codebook, unit_length: f32) -> Self {
        let (last_block, _) = map.slot(map.lattice.units() - 1);
        let mut places = vec![[f32x4::ZERO; 2]; last_block + 1];
        let mut occupied = vec![f32x4::ZERO; last_block + 1];
        for unit in 0..map.lattice.units() {
            let (block, lane) = map.slot(unit);
            for (axis, coordinate) in map.lattice.position(unit).into_iter().enumerate() {
                places[block][axis].as_mut_array()[lane] = coordinate as f32;
            }
            occupied[block].as_mut_array()[lane] = 1.0;
        }
        let mut columns = Columns::new(occupied.len());
        let mut wanted = VARIABLES.map(|(_, variable)| formulas.uses(variable));
        wanted[Variable::Radius as usize] |= formulas.grows();
        Self {
            score: Program::compile(&formulas.score, &mut columns),
            pull: Program::compile(&formulas.pull, &mut columns),
            growth: Program::compile(&formulas.growth, &mut columns),
            columns,
            wanted,
            scheduled: None,
            lattice: map.lattice,
            places,
            occupied: occupied.iter().map(|lanes| lanes.simd_eq(f32x4::ONE)).collect(),
            scale: 1.0 / unit_length,
        }
    }

    /// Builds an evaluator that computes every variable, including those that no formula uses.
    pub fn showing_all(formulas: &Formulas, map: &Codebook, unit_length: f32) -> Self {
        Self { wanted: [true; VARIABLES.len()], ..Self::new(formulas, map, unit_length) }
    }

    /// Evaluates the formulas for one sample, and returns the winner.
    #[inline(always)]
    pub fn evaluate(
        &mut self,
        map: &mut Codebook,
        point: &[f32x4],
        wins: &Wins,
        scheduled: Scheduled,
    ) -> usize {
        if self.scheduled != Some(scheduled) {
            self.prepare(scheduled);
        }
        for (block, distance) in self.columns.variable_mut(Variable::Distance).iter_mut().enumerate() {
            *distance = map.block(block, point.len()).squared_distance(point).sqrt() * self.scale;
        }
        self.evaluate_given_distances(map, wins)
    }

    fn evaluate_given_distances(&mut self, map: &mut Codebook, wins: &Wins) -> usize {
        if self.wanted[Variable::Radius as usize] {
            for (block, radius) in self.columns.variable_mut(Variable::Radius).iter_mut().enumerate() {
                *radius = map.block(block, 0).radius() * self.scale;
            }
        }
        if self.wanted[Variable::Wins as usize] {
            for (share, &count) in self.columns.variable_mut(Variable::Wins).iter_mut().zip(&wins.counts) {
                *share = count / wins.total as f32;
            }
        }
        self.score.run(&mut self.columns);
        let (block, lane) = self.lowest_score();
        if self.wanted[Variable::LatticeDistance as usize] {
            self.measure_lattice(self.places[block].map(|axis| axis.as_array()[lane]));
        }
        if self.wanted[Variable::Rank as usize] {
            self.rank(map);
        }
        self.pull.run(&mut self.columns);
        self.growth.run(&mut self.columns);
        map.unit(block, lane)
    }

    fn prepare(&mut self, scheduled: Scheduled) {
        let Scheduled { width, rate, progress } = scheduled;
        for (variable, value) in
            [(Variable::Width, width.max(LEAST_WIDTH)), (Variable::Rate, rate), (Variable::Time, progress)]
        {
            self.columns.variable_mut(variable).fill(f32x4::splat(value as f32));
        }
        [&self.score, &self.pull, &self.growth].iter().for_each(|program| program.prepare(&mut self.columns));
        self.scheduled = Some(scheduled);
    }

    /// Returns the block and lane of the lowest score. The lowest index wins a tie, and NaN never wins.
    fn lowest_score(&self) -> (usize, usize) {
        let blocks = || self.scores().iter().zip(&self.occupied);
        let mut lows = f32x4::splat(f32::INFINITY);
        for (&scores, &is_unit) in blocks() {
            lows = (scores.simd_lt(lows) & is_unit).select(scores, lows);
        }
        let lowest = lows.to_array().into_iter().fold(f32::INFINITY, |a, b| if b < a { b } else { a });
        let hits =
            blocks().map(|(scores, &is_unit)| (scores.simd_eq(f32x4::splat(lowest)) & is_unit).to_bitmask());
        hits.enumerate()
            .find(|&(_, lanes)| lanes != 0)
            .map_or((0, 0), |(block, lanes)| (block, lanes.trailing_zeros() as usize))
    }

    fn measure_lattice(&mut self, [winner_x, winner_y]: [f32; 2]) {
        let Lattice { rows, cols, .. } = self.lattice;
        let [across, down] =
            [cols, rows].map(|count| if self.lattice.wraps() { count as f32 } else { f32::INFINITY });
        for (distance, &[x, y]) in
            self.columns.variable_mut(Variable::LatticeDistance).iter_mut().zip(&self.places)
        {
            let dx = (x - winner_x).abs();
            let dy = (y - winner_y).abs();
            let dx = dx.fast_min(across - dx);
            let dy = dy.fast_min(down - dy);
            *distance = (dx * dx + dy * dy).sqrt();
        }
    }

    fn rank(&mut self, map: &Codebook) {
        // Adding zero turns -0 into 0.
        let scores: Vec<f64> = map.unpack(self.scores()).iter().map(|score| score + 0.0).collect();
        let ranks = self.columns.variable_mut(Variable::Rank);
        for (rank, unit) in ascending(&scores).into_iter().enumerate() {
            let (block, lane) = map.slot(unit);
            ranks[block].as_mut_array()[lane] = rank as f32;
        }
    }

    /// Returns whether `test` holds for every unit. It is called for each block, and the unused lanes are
    /// ignored.
    #[inline(always)]
    pub fn holds_for_all(&self, test: impl Fn(usize) -> f32x4) -> bool {
        let failures = self.occupied.iter().enumerate().map(|(block, &is_unit)| !test(block) & is_unit);
        failures.fold(f32x4::ZERO, |any, lanes| any | lanes).none()
    }

    #[inline]
    pub fn variable(&self, variable: Variable) -> &[f32x4] {
        self.columns.variable(variable)
    }

    #[inline]
    pub fn scores(&self) -> &[f32x4] {
        self.score.result(&self.columns)
    }

    #[inline]
    pub fn pulls(&self) -> &[f32x4] {
        self.pull.result(&self.columns)
    }

    #[inline]
    pub fn growths(&self) -> &[f32x4] {
        self.growth.result(&self.columns)
    }

    #[inline]
    pub fn occupied(&self) -> &[f32x4] {
        &self.occupied
    }

    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    pub fn operations(&self) -> usize {
        self.columns.count() / 3
    }
}
