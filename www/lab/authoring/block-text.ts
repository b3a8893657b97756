// Writes a run as a block of a lesson, in the form that an author would type.

import type { RemoteHost } from "../../engine/host/pool.js";
import { valueIn } from "../../engine/run-data.js";
import { type Fence, PRESET_VERSION } from "../../lesson/format/blocks.js";
import { withRun } from "../../lesson/marks/judge.js";
import { textOf } from "./stop-text.js";

/** The parts of a block that the lab can change, in the order in which they are written. */
export const PARTS = ["settings", "title", "caption", "goal", "stops"] as const;

export type Part = (typeof PARTS)[number];

/** The lines of each part. `solution` holds the answer, if the run is an exercise that has been answered. */
export type FigureText = Record<Part | "solution", string[]>;

/** A block needs neither a link's markers, nor the version that every block has unless it names another. */
const IMPLIED = ["begin=1", "end=1", PRESET_VERSION];
/** The key under which a link compresses its long values. */
const PACKED = "packed=";
const WITHOUT_WORDS = "title=&caption=&goal=&stops=&stop=&handed_out=";
const IMAGE_DEFINITION = /^\[[^\]]+\]: *data:/;

const field = (name: string, value: unknown) => (value ? [`${name}: ${String(value).replace(/\s*\n\s*/g, " ")}`] : []);

function settingsOf(link: string): string[] {
  const pairs = link.split("&").filter((pair) => !IMPLIED.includes(pair));
  const packed = pairs.find((pair) => pair.startsWith(PACKED));
  return [pairs.filter((pair) => pair !== packed).join("&"), ...field("packed", packed?.slice(PACKED.length))];
}

export function figureTextOf(host: RemoteHost, preset: string): Promise<FigureText> {
  return withRun(host, preset, async ({ values, stops, exercise }, id) => {
    const task = exercise?.answer && (await host.change(id, "handed_out="));
    if (task) return { ...(await figureTextOf(host, task)), solution: field("solution", exercise.answer) };
    // The views of the first stop make the text the same at whichever stop the story stands.
    const link = await host.linkWith(id, `${WITHOUT_WORDS}&${stops[0]?.display_changes ?? ""}`);
    const words = (key: string) => field(key, valueIn(values, key));
    return {
      settings: settingsOf(link),
      title: words("title"),
      caption: words("caption"),
      goal: words("goal"),
      stops: stops.length
        ? textOf(stops)
            .split("\n")
            .map((line) => line.trim())
        : [],
      solution: [],
    };
  });
}

export const fenced = (fence: Fence, lines: string[]): string => [`\`\`\`${fence}`, ...lines, "```"].join("\n");

export const figureBlockOf = (text: FigureText): string =>
  fenced("figure", [...PARTS.flatMap((part) => text[part]), ...text.solution]);

/** The position at which a lesson's own text ends. Only blank lines and the data of its images follow. */
export function endOfProse(markdown: string): number {
  const lines = markdown.split("\n");
  const last = lines.findLastIndex((line) => line.trim() && !IMAGE_DEFINITION.test(line));
  return lines.slice(0, last + 1).join("\n").length;
}

export function withBlockAtEnd(markdown: string, block: string): string {
  const end = endOfProse(markdown);
  const images = markdown.slice(end).trimStart();
  return `${markdown.slice(0, end)}\n\n${block}\n${images && `\n${images}`}`;
}
