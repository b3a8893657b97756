// Times the Python estimators beside their peers and beside the command line.

import { buildWheel, ensurePython } from "../scripts/python.js";
import { besidePythonPeers } from "./peers.js";
import { mapErrors, trustworthiness } from "./quality.js";
import { printRace } from "./sections.js";
import { digits, groups } from "./tables.js";

export function python({ ours, rounds, quick, withPeers }) {
  ensurePython();
  const run = besidePythonPeers(buildWheel("release"));
  const tables = { "digits, 1,797 × 64": digits(), ...(quick ? {} : { "groups, 10,000 × 50": groups() }) };
  for (const [name, table] of run ? Object.entries(tables) : []) {
    const races = run("benches/peers/estimators.py", table.file, ours.native().program, rounds, Number(withPeers));
    for (const [method, entries] of Object.entries(races)) {
      const score = method === "SOM" ? mapErrors : trustworthiness;
      printRace(`${method} from Python: ${name}`, entries, (rows) => score(table.points, rows));
    }
  }
}
