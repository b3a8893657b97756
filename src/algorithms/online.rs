//! The training loop that all online lattices share. Each step draws a sample, narrows the neighborhood, and
//! applies a [`LatticeRule`].

use crate::data::Dataset;
use crate::data::distribution::Draws;
use crate::data::sampler::Sampler;
use crate::error::Result;
use crate::lattice::Lattice;
use crate::lattice::codebook::Codebook;
use crate::lattice::neighborhood::Neighborhood;
use crate::lattice::start::StartParams;
use crate::learner::{Learner, Setup};
use crate::model::{Model, Update};
use crate::numeric::matrix::{Matrix, squared_distance};
use crate::numeric::random::{Purpose, Stream};
use crate::numeric::rounded;
use crate::numeric::task::SLICE;
use crate::params::{Facts, Value, Values, params};
use std::ops::Range;
use std::rc::Rc;
use wide::f32x4;

params! {
    /// The schedule of an online lattice. The neighborhood's width is σ_Λ(t) = σ_Λ0 exp(-c t / T). Van Hulle
    /// (2002) ties the cooling to the starting width, with c = 2 σ_Λ0.
    pub struct Schedule {
        /// The number of samples to learn from.
        steps: u64 = Auto("200,000 for data in the plane, otherwise 50,000 or two passes over the rows, whichever is more", default_steps) => {
            label: "Steps", counts_steps: true, symbol: "T", limits: (1.0, 1e9), slider: Some((1000.0, 2e6))
        }
        /// Stops the run at this step, partway through its schedule. 0 runs to the end. Sweep this key to get
        /// a strip of snapshots.
        until: u64 = Number(0.0) => { label: "Stop at step", symbol: "t", zero: Zero::Off, limits: (0.0, 1e9), slider: Some((0.0, 200_000.0)) }
        /// The starting width of the neighborhood: how far across the lattice the winner pulls other units,
        /// in lattice steps.
        width: f64 = Auto("half the lattice's longer side", |_, values| (Lattice::read(values).side() as f64 / 2.0).into()) => {
            label: "Neighborhood", symbol: "σ_Λ0", limits: (0.01, 2e6), slider: Some((0.1, 20.0)), live: true, main: true
        }
        /// How fast the neighborhood narrows. Its final width is exp(-c) times its starting width.
        cooling: f64 = Auto("10 for data in the plane, otherwise so that the width ends at 0.5", default_cooling) => {
            label: "Cooling", symbol: "c", limits: (0.0, 100.0), slider: Some((0.0, 24.0)), live: true
        }
        /// How far a center moves toward the sample in one step.
        rate: f64 = Number(0.05) => { label: "Learning rate", symbol: "η", limits: (1e-6, 1.0), slider: Some((0.001, 1.0)), live: true, main: true }
        /// How fast the learning rate falls. The final rate is exp(-k) times the starting rate.
        rate_decay: f64 = Number(0.0) => { label: "Rate decay", symbol: "k", limits: (0.0, 20.0), slider: Some((0.0, 6.0)), live: true }
    }
}

fn default_steps(facts: &Facts, _: &Values) -> Value {
    (if facts.planar { 200_000 } else { (2 * facts.rows).max(50_000) } as f64).into()
}

fn default_cooling(facts: &Facts, values: &Values) -> Value {
    if facts.planar { 10.0.into() } else { cooling_to_half(facts, values) }
}

/// The cooling that makes the neighborhood end at a width of 0.5.
pub fn cooling_to_half(_: &Facts, values: &Values) -> Value {
    cooling_to(0.5, values)
}

pub fn cooling_to(last_width: f64, values: &Values) -> Value {
    rounded(libm::log(values.number("width") / last_width).max(0.0), 4).into()
}

/// The starting centers of a lattice. They come from the earlier model if training continues, and otherwise
/// follow the `start` key.
pub fn starting_centers(setup: &Setup, lattice: &Lattice, random: &mut Stream) -> Matrix {
    let fresh = || StartParams::read(&setup.values).start.centers(lattice, &setup.data, random);
    setup.earlier_centers().unwrap_or_else(fresh)
}

/// One sample, with the neighborhood and learning rate that are scheduled for it.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    /// The sample's coordinates, each repeated in all four lanes.
    pub point: &'a [f32x4],
    /// The sample's class, if the data has classes.
    pub class: Option<usize>,
    pub neighborhood: &'a Neighborhood,
    pub rate: f32,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Scheduled {
    pub width: f64,
    pub rate: f64,
    /// Goes from 0 at the first step to 1 at the last.
    pub progress: f64,
}

pub trait LatticeRule: Clone + 'static {
    /// Whether the rule can use the faster search by tiles. It must then find its winner with
    /// [`Codebook::nearest`] or [`Codebook::most_active`]. Outside the winner's neighborhood, it must not
    /// change anything that this search reads.
    const LOCAL: bool = false;

    /// Reads the rule's parameters, and sets the starting radii if the rule has radii.
    fn start(setup: &Setup, map: &mut Codebook, random: &mut Stream) -> Result<Self>;

    /// Learns from one sample and returns the winner. Mark it `#[inline(always)]`, so that the loop
    /// for two dimensions is compiled without inner loops.
    fn learn(&mut self, map: &mut Codebook, sample: Sample) -> usize;

    /// Restores whatever an `earlier` model holds besides its centers.
    fn restore(&mut self, map: &mut Codebook, earlier: &Model) {
        map.set_radii(earlier.radii.as_deref().unwrap_or_default());
    }

    fn tune(&mut self, _values: &Values, _data: &Dataset) {}

    /// Tells the rule the scheduled values for the next samples.
    fn follow(&mut self, _schedule: Scheduled) {}

    /// Roughly how many times longer than the SOM the rule takes for one sample.
    fn effort(&self) -> usize {
        1
    }

    /// Returns an error if the rule has had to stop learning.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// Adds to the model whatever the rule has learned besides the centers.
    fn describe(&self, _map: &Codebook, _model: &mut Model) {}

    /// Adjusts the record of a single step. By default, its neighborhood weights are the Gaussian around the
    /// winner.
    fn explain(&self, _update: &mut Update, _gaussian_around: impl Fn(usize) -> Vec<f64>) {}

    /// Tells the rule that `unit` was dragged over `distance`.
    fn dragged(&mut self, _map: &mut Codebook, _unit: usize, _distance: f64) {}
}

#[derive(Clone)]
pub struct Online<R> {
    rule: R,
    map: Codebook,
    neighborhood: Neighborhood,
    schedule: Schedule,
    /// The number of steps by which drags have rewound the schedule.
    rewound: u64,
    end: u64,
    data: Rc<Dataset>,
    sampler: Sampler,
    /// A sample that the user placed, which replaces the next random sample.
    offered: Option<Vec<f64>>,
    update: Option<Rc<Update>>,
}

impl<R: LatticeRule> Online<R> {
    pub async fn start(setup: Setup) -> Result<Self> {
        let lattice = Lattice::checked(&setup.values, setup.data.dims())?;
        let mut random = setup.stream(Purpose::Start);
        let centers = starting_centers(&setup, &lattice, &mut random);
        let mut map = Codebook::new(lattice, &centers);
        let mut rule = R::start(&setup, &mut map, &mut random)?;
        if let Some(earlier) = setup.earlier() {
            rule.restore(&mut map, earlier);
        }
        let schedule = Schedule::read(&setup.values);
        Ok(Self {
            rule,
            map,
            neighborhood: Neighborhood::new(lattice),
            rewound: 0,
            end: setup
                .steps(if schedule.until > 0 { schedule.until.min(schedule.steps) } else { schedule.steps })
                .end,
            schedule,
            sampler: Sampler::new(setup.data.clone(), setup.stream(Purpose::Training), setup.pointer),
            data: setup.data,
            offered: None,
            update: None,
        })
    }

    /// The number of steps for which the width and the rate are held constant. Neither would fall by more
    /// than 0.4% in that time.
    fn hold(&self) -> u64 {
        let Schedule { steps, cooling, rate_decay, .. } = self.schedule;
        ((0.004 * steps as f64 / cooling.max(rate_decay)) as u64).clamp(1, 256)
    }

    fn scheduled(&self, step: u64) -> Scheduled {
        let Schedule { steps, width, cooling, rate, rate_decay, .. } = self.schedule;
        let clock = step - self.rewound;
        let progress = (clock - clock % self.hold()).min(steps) as f64 / steps as f64;
        Scheduled {
            width: width * libm::exp(-cooling * progress),
            rate: rate * libm::exp(-rate_decay * progress),
            progress,
        }
    }

    /// Learns from all `draws` and returns the last winner.
    #[inline(always)]
    fn train(&mut self, draws: &Draws, point: &mut [f32x4], rate: f32) -> usize {
        let Lattice { rows, cols, .. } = self.map.lattice;
        let typical = self.neighborhood.window(rows / 2 * cols + cols / 2);
        let tiled = R::LOCAL && point.len() == 2 && self.map.open_tiles(&typical, draws.values.len() / 2);
        let mut winner = 0;
        for (at, drawn) in draws.values.chunks_exact(point.len()).enumerate() {
            point.iter_mut().zip(drawn).for_each(|(lanes, &value)| *lanes = f32x4::splat(value as f32));
            let class = draws.classes.get(at).copied();
            let sample = Sample { point, class, neighborhood: &self.neighborhood, rate };
            winner = self.rule.learn(&mut self.map, sample);
            if tiled {
                self.map.refit(self.neighborhood.window(winner));
            }
        }
        self.map.close_tiles();
        winner
    }

    fn record(&self, step: u64, before: Model, sample: Vec<f64>, winner: usize) -> Update {
        let gaussian_around = |unit: usize| {
            let mut weights = vec![f32x4::ZERO; self.map.blocks()];
            self.neighborhood.around(unit, |block, weight| weights[block] = weight);
            self.map.unpack(&weights)
        };
        let Scheduled { width, rate, .. } = self.scheduled(step);
        let mut update = Update {
            sample,
            winner,
            neighborhood: gaussian_around(winner),
            centers_before: before.centers.unwrap_or_default(),
            radii_before: before.radii,
            scheduled: vec![("width", width), ("rate", rate)],
            ..Update::default()
        };
        self.rule.explain(&mut update, gaussian_around);
        update
    }
}

impl<R: LatticeRule> Learner for Online<R> {
    async fn advance(&mut self, steps: Range<u64>) -> Result<u64> {
        let dims = self.data.dims();
        self.update = None;
        let before = (steps.end - steps.start == 1).then(|| self.model());
        let affordable = 2 * SLICE / ((self.map.lattice.units() + 16) * (dims + 1)) / self.rule.effort();
        let end = steps.end.min(steps.start + 1 + affordable as u64);
        let mut step = steps.start;
        let mut winner = 0;
        let mut draws = Draws::default();
        let mut sample = vec![f32x4::ZERO; dims];
        while step < end {
            let next = end.min(step + self.hold() - (step - self.rewound) % self.hold());
            let scheduled @ Scheduled { width, rate, .. } = self.scheduled(step);
            self.rule.follow(scheduled);
            self.neighborhood.set_width(width);
            self.sampler.draw(step..next, &mut draws);
            if let Some(offered) = self.offered.take() {
                draws.values[..dims].copy_from_slice(&offered);
            }
            winner = match dims {
                2 => self.train(&draws, &mut [f32x4::ZERO; 2], rate as f32),
                _ => self.train(&draws, &mut sample, rate as f32),
            };
            step = next;
        }
        self.rule.check()?;
        self.update = before.map(|before| Rc::new(self.record(steps.start, before, draws.values, winner)));
        Ok(end)
    }

    fn end(&self) -> u64 {
        self.end
    }

    fn model(&self) -> Model {
        let mut model = Model {
            centers: Some(self.map.centers()),
            lattice: Some(self.map.lattice),
            update: self.update.as_deref().cloned(),
            ..Model::default()
        };
        self.rule.describe(&self.map, &mut model);
        model
    }

    fn tune(&mut self, values: &Values) {
        self.schedule = Schedule::read(values);
        self.rule.tune(values, &self.data);
    }

    fn move_pointer(&mut self, pointer: [f64; 2]) {
        self.sampler.pointer = pointer;
    }

    fn offer(&mut self, sample: Vec<f64>) -> bool {
        self.offered = Some(sample);
        true
    }

    /// A map with a narrow neighborhood cannot pull a dragged unit back. So a drag rewinds the schedule to
    /// where the neighborhood still reached a few units, and at least to its midpoint.
    fn drag(&mut self, step: u64, unit: usize, to: &[f64]) -> bool {
        let distance = squared_distance(&self.map.center(unit).collect::<Vec<_>>(), to).sqrt();
        self.map.set_center(unit, to);
        self.rule.dragged(&mut self.map, unit, distance);
        let Schedule { steps, width, cooling, .. } = self.schedule;
        let warm = (libm::log(width / 1.5) / cooling.max(1e-9)).clamp(0.0, 0.5);
        self.rewound += (step - self.rewound).saturating_sub((warm * steps as f64) as u64);
        self.end = self.end.max(steps + self.rewound);
        self.update = None;
        true
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::open;

    #[test]
    fn a_sample_by_hand_takes_the_place_of_one_that_would_be_drawn() {
        let sample_of = |preset: &str, step| {
            open(preset).go_to(step - 1).go_to(step).model().update.clone().unwrap().sample
        };
        let by_hand = "algorithm=som&edits=4:sample:0.25:0.75";
        crate::testing::assert_close(&sample_of(by_hand, 5), &[0.25, 0.75], 1e-12);
        assert_eq!(sample_of(by_hand, 6), sample_of("algorithm=som", 6));
        assert!(crate::testing::refusal("algorithm=kmeans&edits=1:sample:0:0").message.contains("by hand"));
    }

    #[test]
    fn held_values_stay_within_their_bound_of_the_exact_schedule() {
        for (steps, cooling, decay) in [(1_000_000, 10.0, 0.0), (20_000, 1.0, 3.0), (1000, 10.0, 1.5)] {
            let schedule = format!("steps={steps}&width=5&cooling={cooling}&rate=0.1&rate_decay={decay}");
            let mut run = open(&format!("algorithm=som&rows=2&cols=2&{schedule}"));
            for step in 0..1000 {
                let model = run.go_to(step + 1).model();
                let [(_, width), (_, rate)] = model.update.as_ref().unwrap().scheduled[..] else { panic!() };
                let fallen = |speed: f64| libm::exp(-speed * step as f64 / f64::from(steps));
                for share in [5.0 * fallen(cooling) / width, 0.1 * fallen(decay) / rate] {
                    assert!((0.996..1.0 + 1e-12).contains(&share), "{schedule}, step {step}: {share}");
                }
            }
        }
    }
}
