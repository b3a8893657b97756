// Checks a lesson with the core before the lesson is handed out.

import type { RemoteHost } from "../../engine/host/pool.js";
import { toProblem } from "../../engine/problem.js";
import type { Exercise } from "../../engine/types.js";
import { firstSeeds } from "../../ui/figure/student-work.js";
import { type Block, isTask, type Lesson, type Mistake } from "../format/lesson.js";
import type { ReadLesson } from "../format/read.js";
import { attemptsOf, passesIn, withRun } from "../marks/judge.js";

/** The work on this many tasks always fits in the space that a course platform gives. */
export const MOST_TASKS = 60;
const FEWEST_CANDIDATES = 12;
const CANDIDATES_PER_SEED = 3;
/** Settings that leave a step by hand few fair instances show that on some of these seeds. */
const TRIAL_INSTANCES = 20;

/** Checks that a block opens, which takes no training. This throws the reason if the block does not open. */
export async function checkOpens(host: RemoteHost, block: Block): Promise<void> {
  if (block.kind === "by-hand") {
    for (const seed of firstSeeds(TRIAL_INSTANCES)) await host.byHandInstance(block.preset, block.ask, seed);
    return;
  }
  const exercise = await withRun(host, block.preset, (description) => description.exercise);
  if (exercise && block.kind === "prediction") throw new Error("A prediction cannot have a goal.");
  if (exercise && block.kind === "figure")
    throw new Error("This exercise needs a line such as “solution: width=5”, with the changes that solve it.");
  if (!exercise && block.kind === "exercise") throw new Error("This figure has a solution, but no line “goal: …”.");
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
  if (barred !== undefined) throw new Error(`The solution changes “${barred}”, which may_change does not list.`);
  const { attempts: solved } = await attemptsOf(host, block.preset, solution, candidatesOf);
  const passes = passesIn(solved.slice(0, seeds));
  if (passes < passes_needed)
    throw new Error(`The solution meets the goal on ${passes} of ${seeds} seeds, and ${passes_needed} must.`);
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
  { lesson, solutions, mistakes: misread }: ReadLesson,
  onBlock: (index: number) => void = () => undefined,
): Promise<CheckedLesson> {
  const mistakes = [...misread];
  const notes: Mistake[] = [];
  const blocks = structuredClone(lesson.blocks);
  const surplus = blocks.filter(isTask)[MOST_TASKS];
  if (!lesson.title)
    mistakes.push({ line: 1, message: "The lesson needs a title. Begin it with a line such as “# Knots”." });
  if (surplus) mistakes.push({ line: surplus.line, message: `A lesson can have at most ${MOST_TASKS} tasks.` });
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
      mistakes.push({ line, message: toProblem(thrown).message });
    }
  }
  return { lesson: { ...lesson, blocks }, mistakes, notes };
}
