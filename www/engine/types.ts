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
 * Whether the result may be misleading unless the user acts on the note.
 */
is_warning: boolean, fixes: Array<Fix>, };
export type Branch = { 
/**
 * The smallest and the largest number of groups at which this branch is a group.
 */
counts: [number, number], 
/**
 * The number of rows in the branches that are laid out before this one.
 */
offset: number, rows: number, 
/**
 * One of the branch's units.
 */
unit: number, };
export type Agreement = { 
/**
 * The map's own seed, and the two others.
 */
seeds: Array<number>, 
/**
 * The number of groups that each seed gives.
 */
counts: Array<number>, 
/**
 * The mean adjusted Rand index over the three pairs of maps.
 */
index: number, in_words: string, };
export type Offer = { "kind": "change", label: string, changes: string, } | { "kind": "seek", label: string, step: number, };
export type Summary = { text: string, 
/**
 * Whether the run ended badly.
 */
is_warning: boolean, offers: Array<Offer>, };
export type Busy = { phase: string, fraction: number, };
export type Value = number | string;
export type Choice = { id: string, label: string, };
export type Kind = { "type": "whole" } | { "type": "real" } | { "type": "choice", "choices": Array<Choice> } | { "type": "several", "choices": Array<Choice> } | { "type": "text" } | { "type": "prose" } | { "type": "formula" };
export type Zero = { "means": "literal" } | { "means": "automatic", "rule": string } | { "means": "off" };
export type Shape = "rectangular" | "hexagonal" | "chain" | "ring" | "torus";
export type Lattice = { shape: Shape, rows: number, cols: number, };
export type Section = "data" | "method" | "stage" | "analysis" | "display";
export type Parameter = { key: string, label: string, symbol: string, help: string, kind: Kind, 
/**
 * The default value, or `auto` if the default depends on the data or on other parameters. `auto_rule`
 * then describes how it is computed.
 */
default: Value, auto_rule: string | null, allowed: string, limits: [number, number], slider: [number, number], zero: Zero, live: boolean, main: boolean, label_suffices: boolean, section: Section, };
export type Entry = { id: string, name: string, group: string, summary: string, 
/**
 * What a method learns: `lattice`, `prototypes` or `embedding`. A data set has none.
 */
learns: string | null, parameters: Array<Parameter>, };
export type Catalog = { algorithms: Array<Entry>, data: Array<Entry>, 
/**
 * The keys that do not belong to a particular method or data set.
 */
general: Array<Parameter>, };
export type Outcome = { 
/**
 * The preset, with every key spelled out.
 */
preset: string, step: number, measures: Record<string, number>, 
/**
 * The units' centers in the data's original scale, row by row over the lattice.
 */
centers?: Array<Array<number>>, 
/**
 * The units' radii, measured on the scaled columns.
 */
radii?: Array<number>, 
/**
 * Linked pairs of units, or of rows if the method has no units.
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
 * The group of each unit. Group 0 is the largest or, with hill-climbing, the one with the highest peak.
 */
clusters?: Array<number>, 
/**
 * The number of clearly separate groups, regardless of the key `groups`. 1 means that there are no clear
 * groups.
 */
groups_found?: number, 
/**
 * If there are no clear groups, the value of `groups` that splits the rows best.
 */
best_split?: number, };
export type Table1Row = { id: string, label: string, group: string, paper_mse: number | null, paper_radius: number | null, note: string, 
/**
 * The row's preset, without a seed. It is `None` for a plain kernel density estimate, which is not a
 * run.
 */
preset: string | null, };
export type Table1Score = { mse: number, 
/**
 * The mean log-likelihood of a held-out point.
 */
log_likelihood: number, 
/**
 * The radius that all kernels share, if the row computes one.
 */
radius: number | null, };
export type Format = "text" | "xlsx" | "npy" | "savedmap";
export type Preview = { 
/**
 * The name of the format, such as "Comma-separated".
 */
format: string, 
/**
 * Whether the file is a distance matrix. The columns then hold its classical MDS coordinates.
 */
is_distance_matrix: boolean, columns: Array<ColumnPreview>, first_rows: Array<Array<string>>, rows: number, notes: Array<Note>, 
/**
 * The first lines of the file, among which the user can choose the names and the first row.
 */
first_lines: Array<LinePreview>, };
export type ColumnPreview = { name: string, role: Role, 
/**
 * Whether the user chose the role. Otherwise the reader guessed it.
 */
is_chosen: boolean, content: Content, 
/**
 * The number of cells without a value.
 */
missing: number, };
export type LinePreview = { number: number, cells: Array<string>, has_names: boolean, is_row: boolean, };
export type Content = "numbers" | "yes or no" | "text";
export type Role = "feature" | "categories" | "label" | "ignored";
export type Look = "numbers" | "color" | "image" | "cortex";
export type Law = { exponent: number, 
/**
 * The authors who derived the law.
 */
source: string, };
export type Axis = { name: string, low: number, high: number, offset: number, factor: number, };
export type Scene = { 
/**
 * Two axes, or three if the stage can be rotated.
 */
axes: Array<Axis>, 
/**
 * The x, y and z of each point.
 */
points: Floats, 
/**
 * The class of each point. Empty if the data has no classes.
 */
classes: Floats, class_names: Array<string>, 
/**
 * The position of each point along its manifold. Empty if that is unknown.
 */
shades: Floats, features: Array<string>, 
/**
 * The lowest and the highest value of each feature, in the feature's original units.
 */
ranges: Floats, 
/**
 * The names of the table's columns that are not features. A column of categories is among them.
 */
other_columns: Array<string>, 
/**
 * The name of each point, and then of each held-out point. Empty if the rows have no names, or if there are too
 * many rows.
 */
names: Array<string>, 
/**
 * The table's data row of each point and then of each held-out point, counted from 0.
 */
table_rows: Floats, held_out_classes: Floats, 
/**
 * The number of rows that the map learned from. If `has_rows` is false, `points` is still empty.
 */
training_rows: number, has_rows: boolean, is_table: boolean, 
/**
 * Whether some rows have missing values that an export can fill in.
 */
can_fill_gaps: boolean, 
/**
 * The reason why a `.cod` file in the original units would mislead, or `None` if it would not.
 */
why_scaled_cod: string | null, has_truth: boolean, 
/**
 * Whether the data lies on a line and has a known density.
 */
has_line_truth: boolean, 
/**
 * Whether the rows are the pixels or patches of a picture.
 */
is_picture: boolean, moves: boolean, follows_pointer: boolean, };
export type Description = { 
/**
 * The preset with every value spelled out.
 */
preset: string, 
/**
 * The same preset in the short form for a link.
 */
link: string, 
/**
 * How the user's file was opened.
 */
file: SenderFile, 
/**
 * Set if the run was opened from a link, with a file other than the sender's.
 */
file_warning: Note | null, 
/**
 * Whether the run was reopened from a map without its table. Saving then leaves the table out by default.
 */
keeps_table_private: boolean, algorithm: string, name: string, step_name: string, data: string, data_name: string, look: Look, 
/**
 * The parameters that apply, given the current values of the others.
 */
parameters: Array<Parameter>, 
/**
 * The keys of the settings that matter most for the method.
 */
essentials: Array<string>, 
/**
 * The keys that the preset or one of its edits sets to something other than the default.
 */
changed_keys: Array<string>, 
/**
 * The value of each key. In a comparison or a sweep, these are the values of the whole preset.
 */
values: Array<[string, Value]>, 
/**
 * The keys whose values the compared runs take from the first run.
 */
common_keys: Array<string>, capabilities: RunCapabilities, edits: Array<EditMark>, 
/**
 * The value of the key `edits`.
 */
edits_text: string, stops: Array<Stop>, exercise: Exercise | null, diagram: PhaseDiagram | null, 
/**
 * A phase diagram that this run could be turned into.
 */
diagram_offer: DiagramOffer | null, 
/**
 * The key of each formula, with the formula as MathML.
 */
formulas: Array<[string, string]>, 
/**
 * The runs of a comparison or a sweep. Empty for a single run.
 */
runs: Array<ListedRun>, sweep: SweptKey | null, 
/**
 * The key prefix that one more compared run would get, or `None` if no more runs fit.
 */
free_prefix: string | null, };
export type SenderFile = { fingerprint: string, encoding: string, sheet: string, piece_side: number, };
export type RunCapabilities = { 
/**
 * Whether the run has an embedding, now or in a later phase.
 */
embeds: boolean, 
/**
 * Whether the embedding consists of eigenvectors.
 */
is_spectral: boolean, 
/**
 * The reason why a saved map must include the table, or `None` if the table is optional.
 */
needs_table: string | null, 
/**
 * The number of steps that further training would add, or `None` if the run cannot train further.
 */
more_steps: number | null, 
/**
 * The reason why the units cannot be dragged, or `None` if they can.
 */
refuses_drags: string | null, magnification: Law | null, 
/**
 * Whether the user can place the next sample by hand.
 */
takes_samples: boolean, 
/**
 * Whether the method builds a neighborhood graph, now or in a later phase.
 */
builds_graph: boolean, };
export type EditMark = { step: number, 
/**
 * Describes the edit in words.
 */
label: string, };
export type Stop = { step: number, 
/**
 * The changes that lead to this stop. They cover every key that any stop sets, so the stop looks the same
 * no matter which stop the reader came from.
 */
changes: string, 
/**
 * The part of `changes` that concerns only how the run is shown.
 */
display_changes: string, units: Array<number>, points: Array<number>, 
/**
 * The run in which the units or points are selected, counted from 0.
 */
run: number, zooms: Array<StopZoom>, 
/**
 * Whether to mark the sample and the winner of the last step.
 */
shows_move: boolean, sentence: string, 
/**
 * The keys as the author wrote them on this line, for an editor to write back.
 */
keys: Array<StopKey>, };
export type StopKey = { key: string, 
/**
 * `None` for a word without `=`, such as `move`.
 */
value: string | null, };
export type StopZoom = { view: string, scale: number, x: number, y: number, };
export type StopSetting = { key: string, before: string, now: string, };
export type Ask = "winner" | "move" | "radius";
export type ByHandInstance = { ask: Ask, prompt: string, 
/**
 * The grid runs from 0 to this number along both axes.
 */
side: number, names: Array<string>, centers: Array<[number, number]>, radii: Array<number>, is_chain: boolean, points: Array<[number, number]>, sample: [number, number] | null, 
/**
 * The unit that the question is about, unless the question asks for the winner.
 */
asked: number | null, };
export type ByHandMark = { is_right: boolean, 
/**
 * What went wrong, if anything did, and then the worked solution.
 */
explanation: string, winner: number | null, 
/**
 * The true place of the unit that was to be moved.
 */
target: [number, number] | null, };
export type Failure = { message: string, key: string | null, fixes: Array<FailureFix>, };
export type FailureFix = { label: string, changes: string, 
/**
 * The keys that `changes` sets. The page does not offer a fix that would set a swept key.
 */
keys: Array<string>, };
export type Exercise = { conditions: Array<Condition>, 
/**
 * The step at which the conditions are checked. 0 means the end of the run.
 */
step: number, seeds: number, passes_needed: number, free_keys: Array<string>, 
/**
 * The settings of the task as it was handed out. The text is the same for every answer.
 */
task: string, 
/**
 * The changes that the student has made to the task, such as `width=5`.
 */
answer: string, };
export type Condition = { key: string, relation: "<=" | ">=" | "<" | ">" | "=", bound: number, };
export type Attempt = { seed: number, passed: boolean, 
/**
 * One value for each condition of the goal. The list is empty if the run stopped with an error.
 */
values: Array<number>, failure: string | null, };
export type PhaseDiagram = { x: DiagramAxis, y: DiagramAxis, 
/**
 * The label of each compared method.
 */
panels: Array<string>, seeds: number, 
/**
 * The step at which a run is judged. 0 means the end of the run.
 */
step: number, conditions: Array<Condition>, 
/**
 * What a passing run has, as in "no folds".
 */
goal_in_words: string, 
/**
 * Two diagrams on the same table have the same results if this text is the same.
 */
subject: string, 
/**
 * The runs to time for an estimate. If the estimate exceeds `long_seconds`, the page asks before it starts.
 */
samples: Array<Trial>, long_seconds: number, 
/**
 * The axes and goals that an editor can offer.
 */
offered_axes: Array<DiagramAxis>, offered_goals: Array<Condition>, 
/**
 * The changes that lead back to a plain run.
 */
exit: string, };
export type DiagramAxis = { key: string, label: string, values: Array<number>, };
export type Trial = { panel: number, x: number, y: number, seed: number, };
export type DiagramOffer = { 
/**
 * The changes that turn the run into a diagram.
 */
changes: string, 
/**
 * Whether the diagram's goal is a lattice without folds.
 */
is_about_folds: boolean, };
export type ListedRun = { 
/**
 * The prefix of this run's keys in the whole preset, such as `b.`.
 */
prefix: string, label: string, preset: string, };
export type SweptKey = { key: string, values: Array<string>, };
export type Frame = { step: number, end: number, finished: boolean, 
/**
 * The progress within a long step, if one is under way.
 */
busy: Busy | null, phase: string, failure: Failure | null, notes: Array<Note>, values: Array<[string, Value]>, 
/**
 * The step of the last drag or of the last extension of the run, or 0 if there was neither.
 */
restarted_at: number, lattice: Lattice | null, centers: Floats | null, radii: Floats | null, unit_classes: Floats | null, 
/**
 * The edges, as pairs of indices of centers, or of points if there are no centers. The last `bridges`
 * edges were added only to connect the components of the graph.
 */
edges: Floats | null, bridges: number, 
/**
 * The indices of the edges that cut across the manifold.
 */
shortcuts: Floats, 
/**
 * The lattice's folded triangles, as triples of indices of centers.
 */
folded: Floats, 
/**
 * The current positions of the points, if the data moves.
 */
points: Floats | null, embedding: Floats | null, center_embedding: Floats | null, 
/**
 * Pairs of a lattice distance and the pull at that distance, for a rule that the user typed.
 */
pulls: Floats, last_move: Move | null, curves: Array<Curve>, };
export type Curve = { key: string, label: string, 
/**
 * Whether the measure is specific to the method or the data, as an objective function is.
 */
is_own: boolean, steps: Floats, values: Floats, };
export type Move = { 
/**
 * Whether the step took place in the embedding, where z is 0, instead of in the data's space.
 */
is_embedded: boolean, sample: [number, number, number], winner: number, neighborhood: Floats, before: Floats, 
/**
 * The parameter values that this step used.
 */
values: Array<[string, Value]>, };
export type Question = { "kind": "density" } | { "kind": "truth" } | { "kind": "measures" } | { "kind": "radius" } | { "kind": "groups" } | { "kind": "climb" } | { "kind": "diagnosis" } | { "kind": "umatrix" } | { "kind": "winners" } | { "kind": "labels" } | { "kind": "planes" } | { "kind": "codebook" } | { "kind": "vectors" } | { "kind": "nearest" } | { "kind": "heights" } | { "kind": "magnification" } | { "kind": "picture" } | { "kind": "faults" } | { "kind": "shepard" } | { "kind": "spectrum" } | { "kind": "quality", full: boolean, } | { "kind": "unit", unit: number, } | { "kind": "point", point: number, } | { "kind": "weights", node: number, } | { "kind": "worked", node: number, } | { "kind": "typical" } | { "kind": "heldout" } | { "kind": "columns", columns: Array<number>, } | { "kind": "neighbors", point: number, } | { "kind": "placed", points: Array<number>, } | { "kind": "contrast", points: Array<number>, units: Array<number>, } | { "kind": "listing", points: Array<number>, as_pictures: boolean, };
export type Answer = { "kind": "density", side: number, bounds: [[number, number], [number, number]], estimate: Floats, } | { "kind": "truth", side: number, bounds: [[number, number], [number, number]], values: Floats, } | { "kind": "measures", measures: Array<Measure>, } | { "kind": "radius", radii: Floats, scores: Floats, best: number, by_mse: boolean, } | { "kind": "groups", labels: Floats, count: number, found: number, branches: Array<Branch>, verdict: Note, } | { "kind": "diagnosis", notes: Array<Note>, } | { "kind": "climb", labels: Floats, pointers: Floats, tops: Floats, k: number, curve: Floats, plateau: [number, number], 
/**
 * For each plateau, the two values of k between which its length is measured, and its number of clusters.
 */
plateaus: Array<[number, number, number]>, } | { "kind": "umatrix", values: Floats, } | { "kind": "winners", units: Floats, count: number, } | { "kind": "labels", classes: Floats, } | { "kind": "planes", planes: Array<Plane>, } | { "kind": "codebook", values: Floats, } | { "kind": "vectors", values: Floats, } | { "kind": "nearest", points: Floats, } | { "kind": "heights", values: Floats, } | { "kind": "magnification", places: Floats, unit_densities: Floats, true_densities: Floats, exponent: number, factor: number, } | { "kind": "picture", width: number, height: number, original: Floats, rebuilt: Floats, bits_per_pixel: number, error: number, } | { "kind": "quality", trustworthiness: number, continuity: number, auc: number, sampled: boolean, rnx: Floats, } | { "kind": "unit", unit: number, center: Array<number>, } | { "kind": "worked", node: number, numbers: Array<[string, Array<number>]>, } | { "kind": "point", point: number, row: number, values: Array<number>, } | { "kind": "weights", node: number, neighbors: Floats, weights: Floats, 
/**
 * The attractive and the repulsive force on the node, for an embedding found by gradient descent.
 */
forces: [[number, number], [number, number]] | null, } | { "kind": "faults", judged: number, false_neighbors: Floats, missing_neighbors: Floats, } | { "kind": "shepard", in_data: Floats, in_map: Floats, correlation: number, } | { "kind": "spectrum", values: Array<number>, 
/**
 * Whether the eigenvalues after the first two are only estimates from an iterative solver.
 */
are_estimates: boolean, } | { "kind": "typical", points: Floats, } | { "kind": "heldout", points: Floats, units: Floats, } | { "kind": "columns", columns: Array<Column>, } | { "kind": "neighbors", point: number, points: Array<number>, distances: Array<number>, space: string, } | { "kind": "placed", points: Array<number>, positions: Floats, } | { "kind": "contrast", differences: Array<Difference>, } | { "kind": "listing", columns: Array<string>, cells: Array<Array<string>>, omitted: number, values: Floats, };
export type Measure = { 
/**
 * The measure's name in the `measures` of the CLI's output.
 */
key: string, label: string, value: number, };
export type Plane = { low: number, high: number, shares: Floats, };
export type Column = { index: number, values: Floats, categories: Array<string> | null, is_label: boolean, 
/**
 * Whether `low` and `high` are days since 1970.
 */
is_date: boolean, low: number, high: number, unit: string, };
export type Difference = { column: string, 
/**
 * In a column of categories, the category that differs most. The two means are then its shares of the rows.
 */
category: string | null, unit: string, 
/**
 * Whether the two means are days since 1970.
 */
is_date: boolean, 
/**
 * The mean of the selected rows, in the table's own units.
 */
inside: number, 
/**
 * The mean of the other rows.
 */
outside: number, 
/**
 * Cohen's d. It is infinite if the means differ and neither side varies.
 */
effect: number, };
