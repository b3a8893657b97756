// The claims of the captions in the sections "Start here", "The classics" and "Kernel maps and their relatives".

import { cross, deviation, max, mean, min, pairs, range } from "d3-array";
import { expect } from "vitest";
import { cellKindOf } from "../../www/views/map/index.ts";
import {
  BACKGROUND,
  centers,
  codebook,
  colorfulness,
  correlation,
  curve,
  distance,
  drawn,
  edges,
  folded,
  gapTo,
  meanRadius,
  measure,
  middle,
  points,
  rises,
  roughness,
  settingOf,
  share,
  shareOnData,
  spread,
} from "./figure.js";

const expectCovered = (run) => expect(spread(centers(run)) / spread(points(run))).toBeGreaterThan(0.85);
const farthestMove = (a, b) => max(centers(a), (center, unit) => distance(center, centers(b)[unit]));
const errorOf = (run) => measure(run, "quantization_error");
const unitOf = ({ answers, scene }, name) => answers.winners.units[scene.names.indexOf(name)];

function expectThroughCities(run, count) {
  const cities = points(run);
  expect(cities).toHaveLength(count);
  expect(max(cities, (city) => gapTo(centers(run), city))).toBeLessThan(0.05 * spread(cities));
}

const eyeStrength = (run) => mean(codebook(run), (unit) => Math.abs(unit[4])) / run.scene.ranges[9];

const basics = {
  opening: {
    "starts as a knot": ({ at }) => expect(folded(at(0)[0])).toBeGreaterThan(0.4),
    "until the lattice": ({ at }) => expect(folded(at(1000)[0])).toBeGreaterThan(0.1),
    "covers the square without a fold": ({ run }) => {
      expect(folded(run)).toBe(0);
      expectCovered(run);
    },
  },
  "kernels-swell": {
    "drawn as a circle": ({ run }) => expect(drawn("stage", [run]).texts.join()).toMatch(/radius/i),
    "swell while the knot opens, and shrink again": ({ at, run }) => {
      const [[start], [early]] = [at(0), at(1000)];
      expect(meanRadius(early)).toBeGreaterThan(1.5 * Math.max(meanRadius(start), meanRadius(run)));
      expect(folded(start)).toBeGreaterThan(0.4);
      expect(folded(run)).toBe(0);
    },
  },
  colors: {
    "start out random": ({ at }) => expect(roughness(at(0)[0])).toBeGreaterThan(1),
    "neighboring cells end with similar colors": ({ run }) => expect(roughness(run)).toBeLessThan(0.3),
  },
  digits: {
    "8 × 8 pixels": ({ run }) => expect([cellKindOf(run).id, run.scene.features.length]).toEqual(["image", 64]),
    "start as randomly chosen digits, blur together, and then sharpen": ({ at, run }) => {
      const [[start], [early]] = [at(0), at(300)];
      // The pixels of a real digit are whole numbers.
      expect(max(start.answers.codebook.values, (pixel) => Math.abs(pixel - Math.round(pixel)))).toBeLessThan(0.01);
      expect(spread(codebook(early))).toBeLessThan(0.6 * Math.min(spread(codebook(start)), spread(codebook(run))));
      expect(roughness(run)).toBeLessThan(roughness(start) / 2);
    },
    "borders between groups": ({ run }) => expect(drawn("map", [run]).texts).toContain("Border between groups"),
  },
  phase: {
    "ten runs of a self-organizing map": ({ diagram: { diagram } }) =>
      expect([diagram.seeds, diagram.panels]).toEqual([10, ["SOM"]]),
    "A wide starting neighborhood usually removes every fold": ({ diagram }) => {
      const passes = (x) => range(8).map((y) => diagram.tally({ panel: 0, x, y }).passes);
      expect(min(passes(7))).toBeGreaterThan(5);
      expect(max(passes(0))).toBe(0);
    },
    "a higher learning rate makes up for a narrower neighborhood": ({ diagram }) => {
      const narrowestThatWorks = (y) => range(8).find((x) => diagram.tally({ panel: 0, x, y }).passes > 5);
      expect(narrowestThatWorks(7)).toBeLessThan(narrowestThatWorks(0));
    },
  },
  drape: {
    "lies along an S-shaped surface": ({ at, run }) => expect(errorOf(run)).toBeLessThan(errorOf(at(0)[0]) / 2),
    "Drag the picture": ({ run }) => expect(drawn("stage", [run]).probe.turns).toBe(true),
  },
  iris: {
    "pie chart of the species": ({ run }) => expect(cellKindOf(run).id).toBe("labels"),
    "a border sets setosa apart": ({ run: { answers, scene } }) => {
      const groupOf = (row) => answers.groups.labels[answers.winners.units[row]];
      const isSetosa = (row) => scene.class_names[scene.classes[row]].includes("setosa");
      for (const row of range(150)) expect(groupOf(row) === groupOf(0)).toBe(isSetosa(row));
    },
    "bright ridge": ({ run }) => {
      const { groups, umatrix } = run.answers;
      const onBorder = edges(run)
        .filter(([a, b]) => groups.labels[a] !== groups.labels[b])
        .flat();
      const elsewhere = umatrix.values.filter((_, unit) => !onBorder.includes(unit));
      expect(mean(onBorder, (unit) => umatrix.values[unit])).toBeGreaterThan(1.5 * mean(elsewhere));
    },
  },
  som: {
    "hexagonal lattice over a cactus": ({ run }) => {
      expect(run.frame.lattice.shape).toBe("hexagonal");
      expect(shareOnData(run)).toBeGreaterThan(0.8);
    },
    stranded: ({ run }) => expect(shareOnData(run)).toBeLessThan(1),
  },
  twist: {
    "starts twisted": ({ at }) => expect(folded(at(0)[0])).toBeGreaterThan(0.4),
    "too narrow": (figure) => expect(folded(figure.with("width=7").run)).toBe(0),
    "still there": ({ run }) => expect(folded(run)).toBeGreaterThan(0.3),
  },
  sweep: {
    "Four runs share one start": ({ at }) => expect(at(0).map(centers)).toEqual(Array(4).fill(centers(at(0)[0]))),
    "narrowest ends with folds": ({ run }) => expect(folded(run)).toBeGreaterThan(0.1),
    "widest ends without": ({ runs }) => expect(folded(runs[3])).toBe(0),
  },
  painting: {
    "chain of units winds through": ({ run }) => {
      expect(run.frame.lattice.shape).toBe("chain");
      expect(shareOnData(run)).toBeGreaterThan(0.8);
    },
    "the link will then include": (figure) => expect(figure.run.description.preset).toContain("paint="),
  },
  compare: {
    "the same start": ({ at }) => expect(farthestMove(...at(0))).toBe(0),
    "on the two moons": ({ runs }) => expect(min(runs, shareOnData)).toBeGreaterThan(0.7),
  },
};

const ANIMALS = [
  ["dove", "hen", "duck", "goose", "owl", "hawk", "eagle"],
  ["fox", "dog", "wolf", "cat", "tiger", "lion"],
  ["horse", "zebra", "cow"],
];

const classics = {
  animals: {
    "16 animals is described by 13 traits": ({ run: { scene } }) =>
      expect([scene.names.length, scene.features.length]).toEqual([16, 13]),
    "each gather in a region": ({ run }) => {
      const { cols } = run.frame.lattice;
      const cellOf = (name) => [unitOf(run, name) % cols, Math.floor(unitOf(run, name) / cols)];
      const apart = (some, others) => mean(cross(some.map(cellOf), others.map(cellOf), distance));
      for (const [kind, other] of cross(ANIMALS, ANIMALS))
        if (kind !== other) expect(apart(kind, kind)).toBeLessThan(apart(kind, other));
    },
    "share a cell": ({ run }) => expect(unitOf(run, "owl") - unitOf(run, "hawk")).toBe(0),
  },
  cities: {
    "passes through 44 cities": ({ run }) => expectThroughCities(run, 44),
    "2-opt": ({ watched }) => expect(drawn("curves", watched()).texts.join()).toContain("2-opt"),
  },
  cortex: {
    "prefer an angle and an eye": ({ run }) => {
      expect(colorfulness(run)).toBeGreaterThan(80);
      expect(eyeStrength(run)).toBeGreaterThan(0.4);
    },
    pinwheels: ({ run }) => expect(measure(run, "positive_pinwheels")).toBeGreaterThan(3),
    "take turns in stripes": ({ run }) => {
      const flips = share(
        edges(run),
        ([a, b]) => run.answers.codebook.values[5 * a + 4] * run.answers.codebook.values[5 * b + 4] < 0,
      );
      expect(flips).toBeGreaterThan(0.03);
      expect(flips).toBeLessThan(0.2);
    },
    "lower a weight to 0.3, its pattern fades to gray": (figure) => {
      expect(settingOf(figure.run, "sliders")).toBe("selectivity,dominance");
      expect(colorfulness(figure.with("selectivity=0.3").run)).toBeLessThan(colorfulness(figure.run) / 3);
      expect(eyeStrength(figure.with("dominance=0.3").run)).toBeLessThan(eyeStrength(figure.run) / 3);
    },
  },
  "color-cube": {
    "red, green and blue": ({ run }) =>
      expect(run.scene.axes.map(({ name }) => name)).toEqual(["red", "green", "blue"]),
    "come near every color": ({ at, run }) => expect(errorOf(run)).toBeLessThan(errorOf(at(0)[0]) / 2),
  },
  picture: {
    "16 colors": ({ run }) => expect(drawn("picture", [run]).texts.join()).toContain("16 colors"),
    "Drop a photo": BACKGROUND,
  },
  patches: {
    "4 × 4 pixels": ({ run }) => expect(run.scene.features).toHaveLength(4 * 4 * 3),
    "more bits per pixel, and give a smaller error": ({ runs }) => {
      expect(rises(runs.map(({ answers }) => answers.picture.bits_per_pixel))).toBe(true);
      expect(rises(runs.map(({ answers }) => -answers.picture.error))).toBe(true);
    },
  },
  slope: {
    "follows a power": ({ runs }) => {
      for (const { unit_densities, true_densities } of runs.map(({ answers }) => answers.magnification))
        expect(correlation([...unit_densities].map(Math.log), [...true_densities].map(Math.log))).toBeGreaterThan(0.9);
    },
    "about one third": ({ runs }) => {
      for (const [at, exponent] of [1 / 3, 2 / 3, 1].entries())
        expect(Math.abs(runs[at].answers.magnification.exponent - exponent)).toBeLessThan(0.1);
    },
  },
  "growing-grid": {
    "Four units grow": ({ at, run }) =>
      expect([centers(at(0)[0]).length, centers(run).length > 150]).toEqual([4, true]),
    "does not end up square": ({ run }) => expect(run.frame.lattice.rows).not.toBe(run.frame.lattice.cols),
  },
  neighborhoods: {
    "a Gaussian, a box and a Mexican hat": ({ runs }) =>
      expect(runs.map((run) => settingOf(run, "neighborhood"))).toEqual(["gaussian", "box", "mexican-hat"]),
    "reaches farthest": ({ runs }) => {
      const [gaussian, box, hat] = runs.map((run) => spread(centers(run)));
      expect(hat).toBeGreaterThan(Math.max(gaussian, box));
    },
  },
};

const kernels = {
  "lde-batch": {
    "no learning rate": ({ run }) => expect(settingOf(run, "rate")).toBeUndefined(),
    "After 25 epochs the lattice fills the disc": ({ run }) => {
      expect(run.frame.step).toBe(25);
      expectCovered(run);
    },
  },
  kmer: {
    "about the same share": ({ run }) => {
      const samples = points(run);
      const caught = centers(run).map((center, unit) =>
        share(samples, (it) => distance(it, center) < run.frame.radii[unit]),
      );
      expect(deviation(caught) / mean(caught)).toBeLessThan(0.4);
    },
    "small in the dense middle": ({ run }) => {
      const center = middle(points(run));
      expect(
        correlation(
          centers(run).map((it) => distance(it, center)),
          [...run.frame.radii],
        ),
      ).toBeGreaterThan(0.7);
    },
  },
  somn: {
    "a mean and a variance": ({ run }) => expect(deviation(run.frame.radii)).toBeGreaterThan(0),
    "estimate the density": ({ run: { answers } }) =>
      expect(correlation([...answers.density.estimate], [...answers.truth.values])).toBeGreaterThan(0.8),
  },
  stvq: {
    "huddle together": ({ at, run }) => expect(spread(centers(at(3)[0]))).toBeLessThan(0.2 * spread(points(run))),
    "spread out in order": ({ run }) => {
      expect(folded(run)).toBe(0);
      expectCovered(run);
    },
  },
  ssom: {
    "three temperatures": ({ runs }) => expect(runs.map((run) => settingOf(run, "beta"))).toEqual([30, 100, 10000]),
    "draw the lattice inward": ({ runs }) => expect(rises(runs.map((run) => spread(centers(run))))).toBe(true),
    "the closer the map comes to the Batch Map": (figure) => {
      const batch = figure.with("algorithm=batch-map&sweep=&anneal=").run;
      expect(rises(figure.runs.map((run) => -farthestMove(run, batch)))).toBe(true);
    },
  },
  "batch-map": {
    "weighted mean": BACKGROUND,
    "in order within ten epochs": ({ at }) => expect([folded(at(0)[0]) > 0.4, folded(at(10)[0])]).toEqual([true, 0]),
  },
  stmk: {
    "feature space": BACKGROUND,
    "the same as without a kernel": (figure) => {
      const plain = figure.with("algorithm=stvq&kernel_width=&b.kernel=").run;
      expect(farthestMove(figure.runs[1], plain)).toBeLessThan(0.01 * spread(points(plain)));
    },
  },
  "traveling-salesman": {
    "passes through 40 cities": ({ run }) => expectThroughCities(run, 40),
    "about as short": ({ run }) =>
      expect(measure(run, "tour_length") / measure(run, "two_opt_length")).toBeLessThan(1.1),
  },
  gtm: {
    "bend its lattice smoothly": BACKGROUND,
    "never falls": ({ watched }) =>
      expect(min(pairs(curve(watched()[0], "penalized_log_likelihood"), (a, b) => b - a))).toBeGreaterThan(-1e-6),
  },
  "correlation-map": {
    "has no winner": BACKGROUND,
    "put the lattice in order": ({ run }) => expect(folded(run)).toBe(0),
  },
  "kernel-kohonen": {
    "tune the radii": ({ run }) => expect(deviation(run.frame.radii) / meanRadius(run)).toBeGreaterThan(0.1),
    "better than the second run, whose radii stay equal": ({ runs: [tuned, equal] }) => {
      expect(measure(tuned, "held_out_accuracy")).toBeGreaterThan(measure(equal, "held_out_accuracy"));
      expect(new Set(equal.frame.radii).size).toBe(1);
    },
  },
  refit: {
    "second run refits": ({ runs }) => expect(runs.map((run) => settingOf(run, "refit"))).toEqual(["none", "radii"]),
    "No unit moves, and the error falls": ({ runs }) => {
      const errorOf = ({ answers }) => mean(answers.density.estimate, (it, at) => (it - answers.truth.values[at]) ** 2);
      expect(farthestMove(...runs)).toBe(0);
      expect(errorOf(runs[1])).toBeLessThan(errorOf(runs[0]));
    },
  },
};

export const OF_LATTICES = { ...basics, ...classics, ...kernels };
