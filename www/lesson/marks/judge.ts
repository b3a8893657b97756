// Judges answers without showing a figure, for the check before an export and for the replay of a class's answers.

import { bundledTableForHost } from "../../engine/host/assets.js";
import { newId, type RemoteHost } from "../../engine/host/pool.js";
import type { Attempt, Description, Exercise } from "../../engine/types.js";
import { passesIn } from "../../ui/figure/student-work.js";
import type { Block } from "../format/lesson.js";
import type { Answer } from "../work.js";
import { exerciseSeeds, instanceSeed } from "./seeds.js";

/** Opens a preset, calls `use` with its run, and frees the run. */
export async function withRun<T>(
  host: RemoteHost,
  preset: string,
  use: (description: Description, id: number) => T | Promise<T>,
): Promise<T> {
  const table = await bundledTableForHost(await host.dataOf(preset));
  const id = newId();
  try {
    return await use(await host.open(id, preset, table), id);
  } finally {
    await host.close(id);
  }
}

const taskIn = (exercise: Exercise | null) => JSON.stringify({ ...exercise, answer: undefined });

/** Tries an answer to an exercise with each seed. The answer is applied as the student's controls would apply it. */
export function attemptsOf(
  host: RemoteHost,
  preset: string,
  answer: string,
  seedsOf: (exercise: Exercise) => number[],
): Promise<{ exercise: Exercise; attempts: Attempt[] }> {
  return withRun(host, preset, async ({ exercise }, task) => {
    if (!exercise) throw new Error("This figure has no goal to check.");
    const barred = [...new URLSearchParams(answer).keys()].find((key) => !exercise.free_keys.includes(key));
    if (barred !== undefined) throw new Error(`The answer changes “${barred}”, which the task does not allow.`);
    const replacement = answer ? await host.change(task, answer) : undefined;
    const judge = async (answered: Description, id: number) => {
      if (taskIn(answered.exercise) !== taskIn(exercise)) throw new Error("The answer changes the task itself.");
      const attempts: Attempt[] = [];
      for (const seed of seedsOf(exercise)) attempts.push(await host.attempt(id, seed));
      return { exercise, attempts };
    };
    return replacement ? withRun(host, replacement, judge) : judge(await host.describe(task), task);
  });
}

/** Whether a student's answer to a task is right. This throws if the answer cannot be judged. */
export async function isRight(
  host: RemoteHost,
  block: Block,
  student: string,
  { attempt, answer }: Answer,
): Promise<boolean> {
  if (block.kind === "prediction") return answer === String(block.right);
  if (block.kind === "by-hand") {
    const mark = await host.byHandMark(block.preset, block.ask, instanceSeed(student, block, attempt), answer);
    return mark.is_right;
  }
  const { exercise, attempts } = await attemptsOf(host, block.preset, answer, ({ seeds }) =>
    exerciseSeeds(student, block, seeds),
  );
  return passesIn(attempts) >= exercise.passes_needed;
}
