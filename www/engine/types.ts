// Written from the Rust source by `UPDATE=1 cargo test`.

export type Floats = Float32Array;
export type Problem = { message: string, 
/**
 * The preset key at fault, so that the page can show the message beside its control.
 */
key: string | null, fixes: Array<Fix>, };
export type Fix = { label: string, changes: string, };
export type Note = { text: string, 
/**
 * The result may mislead unless the user acts on it.
 */
is_warning: boolean, fixes: Array<Fix>, };
export type Branch = { 
/**
 * The first and the last count at which it is a group.
 */
counts: [number, number], 
/**
 * The rows of the branches that are laid out before it.
 */
offset: number, rows: number, 
/**
 * One of its units.
 */
unit: number, };
export type Agreement = { 
/**
 * The map's own, and two others.
 */
seeds: Array<number>, 
/**
 * The number of groups under each.
 */
counts: Array<number>, 
/**
 * The mean adjusted Rand index of the three pairs.
 */
index: number, in_words: string, };
export type Busy = { phase: string, fraction: number, };
export type Value = number | string;
export type Choice = { id: string, label: string, };
export type Kind = { "type": "whole" } | { "type": "real" } | { "type": "choice", "choices": Array<Choice> } | { "type": "several", "choices": Array<Choice> } | { "type": "text" } | { "type": "prose" } | { "type": "formula" };
export type Shape = "rectangular" | "hexagonal" | "chain" | "ring" | "torus";
export type Lattice = { shape: Shape, rows: number, cols: number, };
export type Section = "data" | "method" | "stage" | "analysis" | "display";
export type Parameter = { key: string, label: string, symbol: string, help: string, kind: Kind, 
/**
 * `auto` if it depends on the data or on other parameters; `auto_rule` then says how.
 */
default: Value, auto_rule: string | null, allowed: string, limits: [number, number], slider: [number, number], live: boolean, main: boolean, section: Section, };
export type Entry = { id: string, name: string, group: string, summary: string, parameters: Array<Parameter>, };
export type Catalog = { algorithms: Array<Entry>, data: Array<Entry>, 
/**
 * The keys that belong to no one method or data set.
 */
general: Array<Parameter>, };
export type Outcome = { 
/**
 * Spelled out.
 */
preset: string, step: number, measures: Record<string, number>, 
/**
 * In the data's own units; row by row over the lattice.
 */
centers?: Array<Array<number>>, 
/**
 * In the data's units after its columns are weighed.
 */
radii?: Array<number>, 
/**
 * Pairs of units, or of rows if there are no units.
 */
edges?: Array<[number, number]>, 
/**
 * A position for each row; null for a row that was left out.
 */
embedding?: Array<[number, number] | null>, 
/**
 * The nearest unit of each row of a table; null for a row that was left out.
 */
assignments?: Array<number | null>, 
/**
 * The group of each unit, from 0 for the largest or, with hill-climbing, for the highest top.
 */
clusters?: Array<number>, 
/**
 * How many groups stay apart, wherever `groups` cuts. 1 means that there are no clear groups.
 */
groups_found?: number, 
/**
 * Without clear groups, the value of `groups` that splits the rows best.
 */
best_split?: number, };
export type Table1Row = { id: string, label: string, group: string, paper_mse: number | null, paper_radius: number | null, note: string, 
/**
 * Without a seed. A plain kernel density estimate is not a run, and has none.
 */
preset: string | null, };
export type Table1Score = { mse: number, 
/**
 * Per held-out point.
 */
log_likelihood: number, 
/**
 * The common radius, where one was worked out.
 */
radius: number | null, };
export type Format = "text" | "xlsx" | "savedmap";
export type Preview = { 
/**
 * In words, such as "Comma-separated".
 */
format: string, columns: Array<ColumnPreview>, first_rows: Array<Array<string>>, rows: number, notes: Array<Note>, };
export type ColumnPreview = { name: string, role: Role, 
/**
 * The role is no guess.
 */
is_chosen: boolean, content: Content, 
/**
 * The number of cells without a value.
 */
missing: number, };
export type Content = "numbers" | "yes or no" | "text";
export type Role = "feature" | "categories" | "label" | "ignored";
export type Look = "numbers" | "color" | "image" | "cortex";
export type Law = { exponent: number, 
/**
 * Who derived it.
 */
source: string, };
export type Axis = { name: string, low: number, high: number, offset: number, factor: number, };
export type Scene = { 
/**
 * Two, or three if the stage can turn.
 */
axes: Array<Axis>, 
/**
 * x, y and z of each point.
 */
points: Floats, 
/**
 * Empty if the data has no classes.
 */
classes: Floats, class_names: Array<string>, 
/**
 * How far along its manifold each point is. Empty if that is unknown.
 */
shades: Floats, features: Array<string>, 
/**
 * The lowest and the highest value of each feature, in its own units.
 */
ranges: Floats, 
/**
 * Of each point. Empty if the rows have none, or are too many.
 */
names: Array<string>, 
/**
 * How many rows the map learned from. Without `has_rows`, there are no `points`.
 */
training_rows: number, has_rows: boolean, is_table: boolean, 
/**
 * Some rows were kept with gaps, which an export can fill.
 */
can_fill_gaps: boolean, 
/**
 * Why a `.cod` file in the data's own units would mislead, if it would.
 */
why_scaled_cod: string | null, has_truth: boolean, 
/**
 * It lies on a line, and its density is known.
 */
has_line_truth: boolean, 
/**
 * The rows are the pixels or patches of a picture.
 */
is_picture: boolean, moves: boolean, follows_pointer: boolean, };
export type Description = { preset: string, algorithm: string, name: string, step_name: string, data: string, data_name: string, look: Look, 
/**
 * Those that apply, given the others.
 */
parameters: Array<Parameter>, 
/**
 * In a comparison or a sweep, those of the whole preset.
 */
values: Array<[string, Value]>, 
/**
 * The keys in which compared runs follow the first.
 */
common_keys: Array<string>, capabilities: RunCapabilities, edits: Array<EditMark>, stops: Array<Stop>, exercise: Exercise | null, 
/**
 * The key of each formula, and its MathML.
 */
formulas: Array<[string, string]>, 
/**
 * Empty unless the preset is a comparison or a sweep.
 */
runs: Array<RunInGroup>, sweep: SweptKey | null, 
/**
 * What the keys of one more compared run would begin with, if there is room for one.
 */
free_prefix: string | null, };
export type RunCapabilities = { 
/**
 * It has an embedding, now or in a later phase.
 */
embeds: boolean, 
/**
 * Its embedding is solved for, as eigenvectors.
 */
is_spectral: boolean, 
/**
 * Why a saved map cannot leave the table out, if it cannot.
 */
needs_table: string | null, 
/**
 * How many steps training on would add, if it can be trained on.
 */
more_steps: number | null, 
/**
 * Why its units cannot be dragged, if they cannot.
 */
refuses_drags: string | null, magnification: Law | null, };
export type EditMark = { step: number, 
/**
 * What was done, in words.
 */
label: string, };
export type Stop = { step: number, 
/**
 * Sets every key that any stop names, so that it looks the same from whichever stop one comes.
 */
changes: string, units: Array<number>, points: Array<number>, 
/**
 * It marks the sample and the winner of its last step.
 */
shows_move: boolean, sentence: string, };
export type Exercise = { conditions: Array<Condition>, 
/**
 * The step at which they are judged, or 0 for the end.
 */
step: number, seeds: number, passes_needed: number, free_keys: Array<string>, };
export type Condition = { key: string, relation: "<=" | ">=" | "<" | ">" | "=", bound: number, };
export type Attempt = { seed: number, passed: boolean, 
/**
 * One for each condition of the goal, unless the run stopped.
 */
values: Array<number>, failure: string | null, };
export type RunInGroup = { 
/**
 * What its keys begin with in the whole preset.
 */
prefix: string, label: string, preset: string, };
export type SweptKey = { key: string, values: Array<string>, };
export type Frame = { step: number, end: number, finished: boolean, 
/**
 * Set in the middle of a long step.
 */
busy: Busy | null, phase: string, failure: Problem | null, notes: Array<Note>, values: Array<[string, Value]>, 
/**
 * The step at which it was last dragged or trained on, or 0.
 */
restarted_at: number, lattice: Lattice | null, centers: Floats | null, radii: Floats | null, unit_classes: Floats | null, 
/**
 * Pairs of centers, or of points if there are no centers. The last `bridges` only join pieces.
 */
edges: Floats | null, bridges: number, 
/**
 * The edges that cut across the manifold.
 */
shortcuts: Floats, 
/**
 * Triples of centers.
 */
folded: Floats, 
/**
 * Where the points are now, if they move.
 */
points: Floats | null, embedding: Floats | null, center_embedding: Floats | null, 
/**
 * Pairs of a distance on the lattice and a pull, for a rule that the user wrote.
 */
pulls: Floats, last_move: Move | null, curves: Array<Curve>, };
export type Curve = { key: string, label: string, 
/**
 * It is particular to the method or the data, such as an objective.
 */
is_own: boolean, steps: Floats, values: Floats, };
export type Move = { 
/**
 * It was taken in the embedding, where z is 0.
 */
is_embedded: boolean, sample: [number, number, number], winner: number, neighborhood: Floats, before: Floats, 
/**
 * The parameters as this step used them.
 */
values: Array<[string, Value]>, };
export type Question = { "kind": "density" } | { "kind": "truth" } | { "kind": "measures" } | { "kind": "radius" } | { "kind": "groups" } | { "kind": "climb" } | { "kind": "diagnosis" } | { "kind": "umatrix" } | { "kind": "winners" } | { "kind": "labels" } | { "kind": "planes" } | { "kind": "codebook" } | { "kind": "vectors" } | { "kind": "nearest" } | { "kind": "heights" } | { "kind": "magnification" } | { "kind": "picture" } | { "kind": "faults" } | { "kind": "shepard" } | { "kind": "spectrum" } | { "kind": "quality", full: boolean, } | { "kind": "unit", unit: number, } | { "kind": "point", point: number, } | { "kind": "weights", node: number, } | { "kind": "worked", node: number, };
export type Answer = { "kind": "density", side: number, bounds: [[number, number], [number, number]], estimate: Floats, } | { "kind": "truth", side: number, bounds: [[number, number], [number, number]], values: Floats, } | { "kind": "measures", measures: Array<Measure>, } | { "kind": "radius", radii: Floats, scores: Floats, best: number, by_mse: boolean, } | { "kind": "groups", labels: Floats, count: number, found: number, branches: Array<Branch>, verdict: Note, } | { "kind": "diagnosis", notes: Array<Note>, } | { "kind": "climb", labels: Floats, pointers: Floats, tops: Floats, k: number, curve: Floats, plateau: [number, number], } | { "kind": "umatrix", values: Floats, } | { "kind": "winners", units: Floats, count: number, } | { "kind": "labels", classes: Floats, } | { "kind": "planes", planes: Array<Plane>, } | { "kind": "codebook", values: Floats, } | { "kind": "vectors", values: Floats, } | { "kind": "nearest", points: Floats, } | { "kind": "heights", values: Floats, } | { "kind": "magnification", places: Floats, unit_densities: Floats, true_densities: Floats, exponent: number, factor: number, } | { "kind": "picture", width: number, height: number, original: Floats, rebuilt: Floats, bits_per_pixel: number, error: number, } | { "kind": "quality", trustworthiness: number, continuity: number, auc: number, sampled: boolean, rnx: Floats, } | { "kind": "unit", unit: number, center: Array<number>, } | { "kind": "worked", node: number, numbers: Array<[string, Array<number>]>, } | { "kind": "point", point: number, row: number, values: Array<number>, } | { "kind": "weights", node: number, neighbors: Floats, weights: Floats, 
/**
 * The pull and the push on the node in its embedding, if that is found by descent.
 */
forces: [[number, number], [number, number]] | null, } | { "kind": "faults", judged: number, false_neighbors: Floats, missing_neighbors: Floats, } | { "kind": "shepard", in_data: Floats, in_map: Floats, correlation: number, } | { "kind": "spectrum", values: Array<number>, };
export type Measure = { 
/**
 * Its name in the CLI's `measures`.
 */
key: string, label: string, value: number, };
export type Plane = { low: number, high: number, shares: Floats, };
