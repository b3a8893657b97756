import "./pages.css";
import { deviation, mean } from "d3-array";
import { html, nothing, render } from "lit";
import { toProblem } from "../engine/problem.js";
import { counted } from "../engine/table/text.js";
import { scoreTable1, table1Rows } from "../engine/table1.js";
import type { Problem, Table1Row, Table1Score } from "../engine/types.js";
import { options } from "../ui/controls/parameter.js";
import { targetValue } from "../ui/controls/play-bar.js";
import { message } from "../ui/figure/message.js";

const SEED_COUNTS = [1, 3, 5, 10];

/** The state is kept between visits to the page, so that opening a row as a run loses no results. */
const state = {
  rows: [] as Table1Row[],
  scores: [] as Table1Score[][],
  seeds: 3,
  seconds: 0,
  /** What happened to the last computation, if it ended early. */
  interruption: "",
  running: undefined as AbortController | undefined,
  problem: undefined as Problem | undefined,
};
let update = () => {};

/** After a computation that ended early, brings back the `earlier` scores unless the new ones fill more rows. */
function interrupt(verb: string, earlier: Table1Score[][]): void {
  const filledRows = (scores: Table1Score[][]) => scores.filter((row) => row.length).length;
  const keepsEarlier = filledRows(earlier) >= Math.max(filledRows(state.scores), 1);
  const shown = keepsEarlier ? "The table shows the earlier results." : "The table is incomplete.";
  state.interruption = `${verb} after ${counted(state.scores.flat().length, "run")}. ${shown}`;
  if (keepsEarlier) state.scores = earlier;
}

async function run(): Promise<void> {
  const running = new AbortController();
  const began = performance.now();
  const earlier = state.scores;
  state.running = running;
  state.scores = state.rows.map(() => []);
  state.seconds = 0;
  state.problem = undefined;
  state.interruption = "";
  update();
  const report = (row: number, score: Table1Score) => {
    state.scores[row].push(score);
    state.seconds = (performance.now() - began) / 1000;
    update();
  };
  await scoreTable1(state.rows.length, state.seeds, running.signal, report).catch((thrown) => {
    state.problem = toProblem(thrown);
  });
  if (running.signal.aborted) interrupt("Canceled", earlier);
  else if (state.problem) interrupt("Stopped", earlier);
  state.running = undefined;
  update();
}

function spread(values: (number | null)[], digits: number) {
  const center = mean(values);
  const width = deviation(values);
  if (center === undefined) return "–";
  return html`${center.toFixed(digits).replace("-", "−")}<small>${width === undefined ? "" : ` ± ${width.toFixed(digits)}`}</small>`;
}

function tableRow({ label, note, preset, paper_mse, paper_radius }: Table1Row, at: number) {
  const scores = state.scores[at] ?? [];
  const of = (key: keyof Table1Score) => scores.map((score) => score[key]);
  return html`<tr>
    <th scope="row">${preset ? html`<a href="#${preset}&seed=1">${label}</a>` : label}<p class="help">${note}</p></th>
    <td class="ours">${spread(of("mse"), 4)}</td>
    <td>${paper_mse?.toFixed(4)}</td>
    <td class="ours">${spread(of("radius"), 3)}</td>
    <td>${paper_radius}</td>
    <td class="ours">${spread(of("log_likelihood"), 3)}</td>
  </tr>`;
}

function statusText(done: number): string {
  if (state.running) return `${done} of ${state.rows.length * state.seeds} runs`;
  if (state.interruption) return state.interruption;
  return done ? `${counted(done, "run")} in ${state.seconds.toFixed(1)} s` : "";
}

function controls() {
  const { running, rows, scores, seeds } = state;
  const done = scores.flat().length;
  const choices = SEED_COUNTS.map((count) => ({ id: String(count), label: counted(count, "seed") }));
  const choose = (event: Event) => {
    state.seeds = Number(targetValue(event));
  };
  return html`<div class="runner">
    <button type="button" class=${running ? "" : "primary"} ?disabled=${!rows.length} @click=${() => (running ? running.abort() : run())}>
      ${running ? "Cancel" : "Compute the table"}
    </button>
    <select aria-label="Seeds" ?disabled=${Boolean(running)} @change=${choose}>${options(choices, String(seeds))}</select>
    ${running ? html`<progress aria-label="Progress" max=${rows.length * seeds} value=${done}></progress>` : nothing}
    <span role="status">${statusText(done)}</span>
  </div>`;
}

function page() {
  const heads = ["Method", "MSE, ours", "MSE, paper", "Radius, ours", "Radius, paper", "Log-likelihood, ours"];
  const section = (name: string) => html`<tbody>
    <tr class="group"><th scope="rowgroup" colspan=${heads.length}>${name}</th></tr>
    ${state.rows.map((row, at) => (row.group === name ? tableRow(row, at) : nothing))}
  </tbody>`;
  return html`<h1>Table 1, live</h1>
    <p class="lead">Van Hulle (2002) compares how well 24×24 lattices estimate the density of the product distribution.
      This page trains them all again, in your browser. Choose a method to watch its run, or
      <a href="#/reproduction">read what reproduces, and what does not</a>.</p>
    ${controls()}${message(state.problem)}
    <div class="scroller" tabindex="0" role="group" aria-label="Results"><table class="table1">
      <thead><tr>${heads.map((head) => html`<th scope="col">${head}</th>`)}</tr></thead>
      ${[...new Set(state.rows.map((row) => row.group))].map(section)}
    </table></div>
    <p class="help">Our figures are the mean ± standard deviation over the seeds. MSE is the mean squared error from the true density, and lower is better.
      Radius is the best common radius, for methods that do not learn their radii. Log-likelihood is per held-out sample, and higher is better.</p>`;
}

export async function show(root: HTMLElement): Promise<void> {
  update = () => render(page(), root);
  update();
  state.rows = await table1Rows();
  update();
}
