// Reads the fenced blocks of a lesson. A block's first line is a preset. Each later line is a field such as
// `title: A knot`, or a stop such as `at=500 | By now the knot is open.`

import type { Block, Mistake } from "./lesson.js";

export const FENCES = ["figure", "prediction", "by-hand"] as const;

export type Fence = (typeof FENCES)[number];

/** A block as it is written. */
export interface BlockSource {
  fence: Fence;
  /** The line of the opening fence. */
  line: number;
  /** The lines between the fences. `name` is a field's name, `stops` for a stop, and empty for any other line. */
  lines: { name: string; text: string }[];
}

export interface ReadBlock {
  block: Block;
  source: BlockSource;
  /** The changes that solve an exercise. They are kept apart from the block, which students receive. */
  solution?: string;
  mistakes: Mistake[];
}

interface Field {
  name: string;
  text: string;
  line: number;
}

/** The fields that belong to the lesson. Any other field is a key of the preset, whose value needs no escaping there. */
const OWN_FIELDS: Record<Fence, string[]> = {
  figure: ["hint", "points", "solution"],
  prediction: ["hint", "points", "question", "right", "wrong", "explanation"],
  "by-hand": ["hint", "points", "ask"],
};
/** These fields can be reworded without making the block another task. */
const WORDING = ["hint", "points", "solution", "explanation", "title", "caption"];
/** A lesson must give the same runs in every release, so a preset that names no version has this one. */
export const PRESET_VERSION = "v=3";
const MOST_POINTS = 1000;
const REPEATABLE = ["hint", "wrong"];
const FIELD = /^([\w.]+):(?:\s+(.*))?$/;
const NEITHER = "Write this line as a field, as in “title: A knot”, or as a stop, as in “at=500 | Your sentence”.";

export const isOwnField = (name: string): boolean => FENCES.some((fence) => OWN_FIELDS[fence].includes(name));

/** The line of the closing fence. */
export const lastLineOf = ({ line, lines }: BlockSource): number => line + lines.length + 1;

export const holdsLine = (source: BlockSource, line: number): boolean =>
  source.line <= line && line <= lastLineOf(source);

function sourceOf(fence: Fence, content: string, line: number): BlockSource {
  const nameOf = (text: string) => text.match(FIELD)?.[1] ?? (text.includes("|") ? "stops" : "");
  const texts = content ? content.split("\n").map((it) => it.trim()) : [];
  return { fence, line, lines: texts.map((text, at) => ({ name: at ? nameOf(text) : "", text })) };
}

/** The 32-bit FNV-1a hash of a text. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text)) hash = Math.imul(hash ^ byte, 0x01000193);
  return hash >>> 0;
}

function sortLines(fence: Fence, lines: string[], firstLine: number) {
  const fields: Field[] = [];
  const stops: string[] = [];
  const mistakes: Mistake[] = [];
  for (const [at, content] of lines.entries()) {
    const line = firstLine + at;
    const [, name, text = ""] = content.match(FIELD) ?? [];
    const owner = FENCES.find((other) => OWN_FIELDS[other].includes(name));
    if (owner && !OWN_FIELDS[fence].includes(name))
      mistakes.push({ line, message: `“${name}:” belongs in a ${owner} block.` });
    else if (!REPEATABLE.includes(name) && fields.some((field) => field.name === name))
      mistakes.push({ line, message: `This block already has a line “${name}:”. Keep only one.` });
    else if (name) fields.push({ name, text, line });
    else if (content.includes("|")) stops.push(content);
    else if (content) mistakes.push({ line, message: NEITHER });
  }
  return { fields, stops, mistakes };
}

function presetOf(keys: string, fields: Pick<Field, "name" | "text">[]): string {
  const pairs = fields.filter(({ text }) => text).map(({ name, text }) => `${name}=${encodeURIComponent(text)}`);
  // A link from the lab can stand in for the keys.
  const own = keys.replace(/^.*#/, "");
  const version = /(^|&)v=/.test(own) ? [] : [PRESET_VERSION];
  return [...version, own, ...pairs].join("&");
}

function pointsOf(field: Field | undefined, mistakes: Mistake[]): number {
  const points = Number(field?.text.replace(",", ".") ?? 1);
  if (!field || (field.text && points >= 0 && points <= MOST_POINTS)) return points;
  mistakes.push({ line: field.line, message: `Points must be a number from 0 to ${MOST_POINTS}.` });
  return 1;
}

/** `line` is the line of the opening fence. */
export function readBlock(fence: Fence, content: string, line: number): ReadBlock {
  const [keys, ...lines] = content.split("\n").map((it) => it.trim());
  const { fields, stops, mistakes } = sortLines(fence, lines, line + 2);
  const source = sourceOf(fence, content, line);
  const all = (...names: string[]) => fields.filter(({ name }) => names.includes(name));
  const textOf = (name: string) => all(name)[0]?.text ?? "";
  const require = (isMet: unknown, message: string) => isMet || mistakes.push({ line, message });
  const ofPreset = fields.filter(({ name }) => !OWN_FIELDS[fence].includes(name));
  const preset = presetOf(keys, [...ofPreset, { name: "stops", text: stops.join("\n") }]);
  const task = [
    keys,
    ...fields.filter(({ name }) => !WORDING.includes(name)).map(({ name, text }) => `${name}: ${text}`),
  ];
  const common = {
    id: hashOf(task.join("\n")).toString(36),
    line,
    preset,
    hints: all("hint").map(({ text }) => text),
    points: pointsOf(all("points")[0], mistakes),
  };
  require(keys.includes("=") &&
    !FIELD.test(keys), "The first line of a block must be a preset, such as algorithm=som.");

  if (fence === "by-hand") {
    require(textOf("ask"), "A step by hand needs a line “ask: winner”, “ask: move” or “ask: radius”.");
    return { block: { ...common, kind: fence, ask: textOf("ask") }, source, mistakes };
  }
  if (fence === "prediction") {
    const choices = all("right", "wrong");
    require(textOf("question"), "A prediction needs a line “question: …”.");
    require(textOf("right") &&
      textOf("wrong"), "A prediction needs one line “right: …” and at least one line “wrong: …”.");
    require(stops.length !== 1, "A prediction needs a second stop to play to, or no stops at all.");
    const block: Block = {
      ...common,
      kind: fence,
      question: textOf("question"),
      choices: choices.map(({ text }) => text),
      right: choices.findIndex(({ name }) => name === "right"),
      explanation: textOf("explanation"),
    };
    return { block, source, mistakes };
  }
  const solution = textOf("solution") || undefined;
  // A phase diagram has a goal too, so the solution is what makes a figure a task of the lesson.
  const block: Block = solution ? { ...common, kind: "exercise" } : { ...common, kind: "figure", points: 0 };
  return { block, source, solution, mistakes };
}
