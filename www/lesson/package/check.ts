// Checks a lesson with the core before the lesson is handed out.

import type { RemoteHost } from "../../engine/host/pool.js";
import { problem, toProblem } from "../../engine/problem.js";
import type { Exercise } from "../../engine/types.js";
import { firstSeeds, passesIn } from "../../ui/figure/student-work.js";
import type { BlockSource } from "../format/blocks.js";
import { type Block, isTask, type Lesson, type Mistake } from "../format/lesson.js";
import type { ReadLesson } from "../format/read.js";
import { attemptsOf, withRun } from "../marks/judge.js";

/** The work on this many tasks always fits in the space that a course platform gives. */
export const MOST_TASKS = 60;
const FEWEST_CANDIDATES = 12;
const CANDIDATES_PER_SEED = 3;
/** Settings that leave a step by hand few fair instances show that on some of these seeds. */
const TRIAL_INSTANCES = 20;

/** Places a block's problem at the line of the stop or the key that the problem names, or else at the block's fence. */
export function mistakeIn({ line, lines }: BlockSource, thrown: unknown): Mistake {
  const { key: blamed, message } = toProblem(thrown);
  // A field such as `ask` is no key of the preset, so the core names it only at the start of the message.
  const key = blamed ?? lines.find(({ name }) => name && message.startsWith(`${name} `))?.name;
  if (!key) return { line, message };
  const named = [...lines.keys()].filter((at) => lines[at].name === key);
  const [, stop = 1] = message.match(/\bIn stop (\d+):/) ?? [];
  // A key without a line of its own belongs to the preset, which is the block's first line.
  const at = named[Number(stop) - 1] ?? named[0] ?? 0;
  return { line: line + 1 + at, message };
}

/** The mistakes that show without the core. */
export function mistakesInText({ lesson, mistakes: misread }: ReadLesson): Mistake[] {
  const mistakes = [...misread];
  const surplus = lesson.blocks.filter(isTask)[MOST_TASKS];
  if (!lesson.title)
    mistakes.push({ line: 1, message: "The lesson needs a title. Begin it with a line such as “# Knots”." });
  if (surplus) mistakes.push({ line: surplus.line, message: `A lesson can have at most ${MOST_TASKS} tasks.` });
  return mistakes;
}

/** Checks that a block opens, which takes no training. This throws the reason if the block does not open. */
export async function checkOpens(host: RemoteHost, block: Block): Promise<void> {
  if (block.kind === "by-hand") {
    for (const seed of firstSeeds(TRIAL_INSTANCES)) await host.byHandInstance(block.preset, block.ask, seed);
    return;
  }
  const exercise = await withRun(host, block.preset, (description) => description.exercise);
  if (exercise && block.kind === "prediction") throw problem("A prediction cannot have a goal.", "goal");
  if (exercise && block.kind === "figure")
    throw new Error("This exercise needs a line such as “solution: width=5”, with the changes that solve it.");
  if (!exercise && block.kind === "exercise")
    throw problem("This figure has a solution, but no line “goal: …”.", "solution");
}

const candidatesOf = ({ seeds }: Exercise) => firstSeeds(Math.max(CANDIDATES_PER_SEED * seeds, FEWEST_CANDIDATES));

/**
 * Checks that an exercise fails as handed out and passes with its solution, and returns its fair seeds: those on which
 * both hold. Whichever of them a student gets, the exercise can be solved and is not solved already.
 */
async function checkExercise(host: RemoteHost, block: Block, solution: string): Promise<number[] | undefined> {
  const { exercise, attempts: asGiven } = await attemptsOf(host, block.preset, "", candidatesOf);
  const { seeds, passes_needed, free_keys } = exercise;
  if (passesIn(asGiven.slice(0, seeds)) >= passes_needed)
    throw new Error(
      "This exercise already meets its goal as it is handed out. Make the start worse or the goal stricter.",
    );
  const barred = [...new URLSearchParams(solution).keys()].find((key) => !free_keys.includes(key));
  if (barred !== undefined)
    throw problem(`The solution changes “${barred}”, which may_change does not list.`, "solution");
  const { attempts: solved } = await attemptsOf(host, block.preset, solution, candidatesOf).catch((thrown) => {
    throw problem(toProblem(thrown).message, "solution");
  });
  const passes = passesIn(solved.slice(0, seeds));
  if (passes < passes_needed)
    throw problem(`The solution meets the goal on ${passes} of ${seeds} seeds, and ${passes_needed} must.`, "solution");
  const fair = solved.filter(({ passed }, at) => passed && !asGiven[at].passed).map(({ seed }) => seed);
  return fair.length > seeds ? fair : undefined;
}

export interface CheckedLesson {
  /** The lesson to hand out. It is fit for that only if there are no mistakes. */
  lesson: Lesson;
  mistakes: Mistake[];
  /** What the lecturer should know, though it does not stop an export. */
  notes: Mistake[];
}

/** `onBlock` is called before each block is checked, and can throw to cancel. */
export async function checkLesson(
  host: RemoteHost,
  read: ReadLesson,
  onBlock: (index: number) => void = () => undefined,
): Promise<CheckedLesson> {
  const { lesson, solutions, sources } = read;
  const mistakes = mistakesInText(read);
  const notes: Mistake[] = [];
  const blocks = structuredClone(lesson.blocks);
  for (const [index, block] of mistakes.length ? [] : blocks.entries()) {
    const { line } = block;
    onBlock(index);
    try {
      await checkOpens(host, block);
      if (block.kind !== "exercise") continue;
      block.fairSeeds = await checkExercise(host, block, solutions[index] ?? "");
      const message =
        "All students get the same seeds here, because too few other seeds fail as given and pass with the solution.";
      if (!block.fairSeeds) notes.push({ line, message });
    } catch (thrown) {
      mistakes.push(mistakeIn(sources[index], thrown));
    }
  }
  return { lesson: { ...lesson, blocks }, mistakes, notes };
}
