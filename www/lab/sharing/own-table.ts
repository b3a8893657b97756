// The user's table, as a figure or a link can carry it.

import type { RunGroup } from "../../engine/playback/run-set.js";
import { textOf } from "../../engine/table/table.js";
import { counted } from "../../engine/table/text.js";

export interface OwnTable {
  text: string;
  /** The change that puts it into a preset, if it is small enough. */
  inLink?: string;
  /** Says plainly what carrying it means. */
  warning(carrier: string): string;
}

export async function ownTable({ table, description, runs }: RunGroup): Promise<OwnTable | undefined> {
  if (!table) return undefined;
  const text = (await textOf(table)).replace(/\r\n?/g, "\n");
  const [, most = 0] = description.parameters.find(({ key }) => key === "table")?.limits ?? [];
  const fits = text.length <= most && !/[^\P{Cc}\n\t]/u.test(text);
  const rows = counted(runs[0].scene.training_rows, "row");
  return {
    text,
    inLink: fits ? `table=${encodeURIComponent(text)}` : undefined,
    warning: (carrier) =>
      `Whoever gets the ${carrier} gets your whole table: its ${rows}, and the rows and columns that were left out.`,
  };
}
