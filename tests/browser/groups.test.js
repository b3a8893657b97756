import { expect, test } from "vitest";
import { addressOf, button, cli, downloaded, eventually, FULL_SPEED, finished, visit } from "./harness.js";

async function ended(preset) {
  const page = await visit(`#${preset}&${FULL_SPEED}`);
  await finished(page);
  return page;
}

test("the slider cuts the groups without training again, and the count can be found anew", async () => {
  const page = await ended("algorithm=som&data=wine");
  const found = cli("run", page.url()).groups_found;
  await page.getByText(`Found ${found} groups`).waitFor();
  await page.getByLabel("Number of groups").fill("7");
  await page.getByText("Cut into 7 groups").waitFor();
  await eventually(() => addressOf(page).get("groups")).toBe("7");
  expect(await button(page, "Play again").count()).toBe(1);
  await button(page, "Find the count").click();
  await page.getByText(`Found ${found} groups`).waitFor();
});

test("data without groups says so, and its best split is called no finding", async () => {
  const page = await ended("algorithm=som&data=square&steps=20000&views=stage,groups");
  await page.getByText("No clear groups").waitFor();
  await page.getByRole("button", { name: /^Show the best split/ }).click();
  await page.getByText("a split and not a finding").waitFor();
});

test("the report says how well seeds agree, and finds a row", async () => {
  const page = await ended("algorithm=som&data=wine");
  const { in_words } = cli("run", page.url(), "--agreement").agreement;
  await button(page, "Compare three seeds").click();
  await page.getByText(in_words).waitFor();
  await button(page, "Report…").click();
  const report = page.frameLocator("iframe[title=Report]");
  await report.getByText(in_words).waitFor();
  await report.getByRole("searchbox").fill("177");
  await report.locator("#found").getByText("Row 177").waitFor();
  expect(String(await downloaded(page, "Download"))).toContain("proline");
});

test("a run that ends folded says so, and its fix ends well", async () => {
  const page = await ended("algorithm=som&width=0.3&steps=20000");
  await page.getByText("ended twisted").waitFor();
  await button(page, "Start with a wider neighborhood").click();
  await page.getByText("The lattice disentangled").waitFor();
});

test("an embedding of a table has groups, which can be cut", async () => {
  const page = await ended("algorithm=pca&data=wine");
  expect(cli("run", page.url()).groups_found).toBe(3);
  await page.getByText(/(Found|robably) 3/).waitFor();
  await page.getByLabel("Number of groups").fill("5");
  await page.getByText("Cut into 5 groups").waitFor();
});
