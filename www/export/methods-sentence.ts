// Writes a sentence for the methods section of a paper. Every fact comes from the run's completed preset, from the
// declarations of its parameters, or from the method's note.

import { sourceOf } from "../content/notes.js";
import { OWN_TABLE } from "../engine/constants.js";
import { type RunData, runLetter, settingOf } from "../engine/run-data.js";
import { counted, rounded, withCommas } from "../engine/table/text.js";
import type { Parameter } from "../engine/types.js";
import { stepInWords } from "./pictures.js";

const DIGITS = 6;
/** More edits than this are counted instead of listed. */
const MOST_EDITS = 8;

const listed = (items: string[]) => new Intl.ListFormat("en-US").format(items);

/** Abbreviations and proper names keep their capitals inside a sentence. */
const KEEPS_CAPITAL = /^(\S+[A-Z]|Gaussian|Mexican)/;

/** Adapts a label of the page to a sentence in which "we" are the authors of the paper. */
function inSentence(label: string): string {
  const words = label.replace("(ours)", "(Topodrape's own)");
  return KEEPS_CAPITAL.test(words) ? words : words.charAt(0).toLowerCase() + words.slice(1);
}

function cited(algorithm: string, settingOf: (key: string) => unknown): string {
  const source = sourceOf(algorithm, settingOf);
  return source ? `${source.isVariant ? "a variant of" : "based on"} ${source.citation}` : "";
}

function valueInWords({ key, kind, zero }: Parameter, value: string): string {
  if (kind.type === "choice") {
    const label = inSentence(kind.choices.find(({ id }) => id === value)?.label ?? value);
    const source = key === "quantizer" && cited(value, () => undefined);
    if (source) return `${label} (${source})`;
    return label.includes(",") ? `"${label}"` : label;
  }
  if (kind.type !== "whole" && kind.type !== "real") return `"${value}"`;
  const number = Number(value);
  if (number === 0 && zero.means === "automatic") return `automatic (${zero.rule})`;
  return kind.type === "whole" ? withCommas(number) : rounded(number, DIGITS);
}

/** Returns those settings with which the run started that `isWanted` selects, each as "name = value". */
function settingsOf({ description }: RunData, isWanted: (parameter: Parameter) => boolean): string[] {
  const values = new URLSearchParams(description.preset);
  return description.parameters.filter(isWanted).flatMap((parameter) => {
    const value = values.get(parameter.key);
    const isOff = value === "0" ? parameter.zero.means === "off" : parameter.key === "quantizer" && value === "none";
    if (value === null || isOff) return [];
    const owner = parameter.section === "stage" ? "quantizer's " : "";
    return `${owner}${inSentence(parameter.label)} = ${valueInWords(parameter, value)}`;
  });
}

function methodOf(run: RunData): string {
  const { name, algorithm } = run.description;
  const source = cited(algorithm, (key) => settingOf(run, key));
  return source ? `${name}, ${source},` : name;
}

function dataOf(run: RunData): string {
  const { description, scene } = run;
  const isOwn = description.data === OWN_TABLE;
  const isHeldOut = Number(settingOf(run, "holdout")) > 0;
  const rows = counted(scene.training_rows, isHeldOut ? "training row" : "row");
  // How a file was read shows in the numbers of rows and features, so only the choices that the user made are named.
  const isNamed = ({ key, kind, section }: Parameter) => {
    const isUsual = (isOwn || key === "holdout") && key !== "scale" && !description.changed_keys.includes(key);
    return section === "data" && key !== "seed" && !isUsual && kind.type !== "text" && kind.type !== "prose";
  };
  const settings = settingsOf(run, isNamed);
  const features = counted(scene.features.length, "feature");
  // Every table has a scaling, except a table of distances.
  const holdsDistances = scene.has_rows && !description.parameters.some(({ key }) => key === "scale");
  const table = holdsDistances ? `the distances between ${rows}` : `${rows} and ${features}`;
  const size = scene.is_table ? table : features;
  if (!isOwn) return `its data set "${description.data_name}" (${[size, ...settings].join("; ")})`;
  return `${holdsDistances ? "" : "a table of "}${table}${settings.length ? ` (${settings.join("; ")})` : ""}`;
}

function trainingSettingsOf(run: RunData): string[] {
  const { changed_keys } = run.description;
  const isNamed = ({ key, section }: Parameter) =>
    section === "method" || section === "stage" || (section === "analysis" && changed_keys.includes(key));
  return [...settingsOf(run, isNamed), `seed = ${settingOf(run, "seed")}`];
}

/** Returns clauses on what happened during the run, and on the step at which it stands. */
function courseOf(run: RunData): string[] {
  const { description, frame, scene } = run;
  const unit = description.step_name;
  const edits = description.edits.filter(({ step }) => step <= frame.step);
  const inWords = edits.map(({ label, step }) => `${inSentence(label)} at ${unit} ${withCommas(step)}`);
  const clauses: string[] = [];
  if (edits.length > MOST_EDITS) clauses.push(`the run had ${edits.length} changes by hand, which its link records`);
  else if (edits.length) clauses.push(`the run was changed by hand (${inWords.join("; ")})`);
  if (scene.follows_pointer) clauses.push("the data followed the pointer");
  if (frame.failure) clauses.push(`the run failed at ${stepInWords(run)}`);
  else if (!frame.finished) clauses.push(`the figure shows the unfinished run at ${stepInWords(run)}`);
  else if (frame.step !== Number(settingOf(run, "steps") ?? frame.step))
    clauses.push(`the run ended at ${stepInWords(run)}`);
  return clauses;
}

/** Returns the sentence for a run. In a comparison, each further run gets a sentence on how it differs. */
export function methodsSentence(runs: RunData[]): string {
  const facts = runs.map((run) => ({
    method: methodOf(run),
    data: dataOf(run),
    keys: run.description.parameters.map(({ key }) => key).join(),
    settings: trainingSettingsOf(run),
    course: courseOf(run),
  }));
  const [first] = facts;
  const sentences = facts.map(({ method, data, keys, settings, course }, at) => {
    const isAlike = method === first.method && data === first.data && keys === first.keys;
    const others = settings.filter((setting) => !first.settings.includes(setting));
    const subject = runs.length > 1 ? `For run ${runLetter(at)}, we` : "We";
    const opening =
      isAlike && others.length && settings.length >= first.settings.length
        ? `Run ${runLetter(at)} had the settings of run A, except ${listed(others)}`
        : `${subject} ran ${method} in Topodrape ${PACKAGE_VERSION} on ${data}, with ${listed(settings)}`;
    return `${[opening, ...course].join("; ")}.`;
  });
  return sentences.join(" ");
}
