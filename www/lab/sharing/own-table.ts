// Prepares the user's table for inclusion in a link or an embedded figure.

import type { RunSet } from "../../engine/playback/run-set.js";
import { counted } from "../../engine/table/text.js";

export interface OwnTable {
  text: string;
  /** The preset change that includes the table. It is missing if the table does not fit into a link. */
  inLink?: string;
  /** Returns a warning that whoever receives the `carrier`, a link or a figure, receives the table too. */
  warning(carrier: string): string;
}

export async function ownTable({ table, description, runs, presetHandle }: RunSet): Promise<OwnTable | undefined> {
  if (!table) return undefined;
  const text = (await presetHandle.host.textOfTable(table)).replace(/\r\n?/g, "\n");
  const [, most = 0] = description.parameters.find(({ key }) => key === "table")?.limits ?? [];
  const fits = text.length <= most && !/[^\P{Cc}\n\t]/u.test(text);
  const rows = counted(runs[0].scene.training_rows, "row");
  return {
    text,
    inLink: fits ? `table=${encodeURIComponent(text)}` : undefined,
    warning: (carrier) =>
      `Whoever gets the ${carrier} gets your whole table: the ${rows} used for training, and also any rows and columns that were left out.`,
  };
}
