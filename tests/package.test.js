import { join } from "node:path";
import { test } from "vitest";
import { cli } from "./cli.js";
import { expectUsable, run } from "./consumer.js";
import { temporaryFolder } from "./folder.js";

test("the package works from its tarball", async () => {
  const folder = temporaryFolder();
  // The `prepare` script is skipped, because `npm test` has just built the same files.
  const printed = run(".", "npm", "pack", "--ignore-scripts", "--silent", "--pack-destination", folder);
  const tarball = printed.trim().split("\n").at(-1);
  await expectUsable(folder, [join(folder, tarball)], cli);
});
