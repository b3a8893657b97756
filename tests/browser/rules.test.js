// Tests the fields of a typed rule, and the card that explains a rule.

import { expect, test } from "vitest";
import { addressOf, button, eventually, FULL_SPEED, field, type, visit } from "./harness.js";

const OWN_RULE = `#algorithm=own-rule&steps=2000&${FULL_SPEED}`;
const SLIP = "rate * (r <= widht)";
const COMPARE = "Compare with the built-in";

const focusedId = (page) => page.evaluate(() => document.activeElement.id);
const slip = (page) => page.locator(".formula").getByRole("alert");

test("a slip keeps its text and its message when the run changes or reopens, until it is undone", async () => {
  const page = await visit(OWN_RULE);
  await type(page, "pull", SLIP);
  await slip(page).waitFor();
  expect(await focusedId(page)).toBe("parameter-pull");
  for (const [key, value] of Object.entries({ rate: "0.2", rows: "5" })) {
    await type(page, key, value);
    await eventually(() => page.url()).toMatch(new RegExp(`${key}[=:]${value}`));
    expect(await field(page, "pull").inputValue()).toBe(SLIP);
    expect(await slip(page).textContent()).toContain("The run still uses rate * exp(");
  }
  await button(page, "Undo my typing").click();
  expect(await field(page, "pull").inputValue()).toContain("exp(");
  expect(await slip(page).count()).toBe(0);
});

test("a rule with a slip is not compared, and a rule that was just typed is", async () => {
  const page = await visit(OWN_RULE);
  await field(page, "pull").fill(SLIP);
  await button(page, COMPARE).click();
  await eventually(() => focusedId(page)).toBe("parameter-pull");
  expect(addressOf(page).has("b.algorithm")).toBe(false);
  await field(page, "pull").fill("rate * (r <= width)");
  await button(page, COMPARE).click();
  await eventually(() => addressOf(page).get("b.neighborhood")).toBe("box");
});

test("Check judges the formula that was just typed, and not while it has a slip", async () => {
  const page = await visit(`${OWN_RULE}&pull=0&goal=${encodeURIComponent("folded_share<=0.3")}&may_change=pull`);
  await field(page, "pull").fill(SLIP);
  await button(page, "Check").click();
  await eventually(() => focusedId(page)).toBe("parameter-pull");
  expect(await page.locator(".seeds li").count()).toBe(0);
  await field(page, "pull").fill("rate * exp(-r^2 / (2 * width^2))");
  await button(page, "Check").click();
  await page.getByText("Solved").waitFor();
});

test("typing goes on in the next formula while the run reopens", async () => {
  const page = await visit(OWN_RULE);
  await field(page, "score").fill("d^2");
  await field(page, "pull").fill("rate * ");
  await eventually(() => addressOf(page).get("score")).toBe("d^2");
  await page.keyboard.type("(r < 2)");
  await page.keyboard.press("Enter");
  await eventually(() => addressOf(page).get("pull")).toBe("rate * (r < 2)");
});

test("the message of the last formula comes into view", async () => {
  const page = await visit(OWN_RULE, { viewport: { width: 1280, height: 600 } });
  await type(page, "growth", "1 +");
  const { y, height } = await slip(page).boundingBox();
  expect(y + height).toBeLessThanOrEqual(601);
});

test("a slip in B's rule is explained and mended at B's field", async () => {
  const page = await visit(`#algorithm=som&steps=2000&b.algorithm=own-rule&${FULL_SPEED}`);
  await button(page, "Run B").click();
  await type(page, "b.pull", SLIP);
  expect(await slip(page).textContent()).not.toMatch(/keys|b\./);
  await button(page, "Use width").click();
  await eventually(() => addressOf(page).get("b.pull")).toBe("rate * (r <= width)");
  expect(await field(page, "b.pull").inputValue()).toBe("rate * (r <= width)");
});

test("the rule card says whose rule it shows, and works out a step of either run", async () => {
  const page = await visit("#algorithm=som&steps=2000&b.algorithm=lde&at=10");
  const card = page.locator(".side topodrape-rule");
  const choice = card.getByLabel("Whose rule");
  expect(await choice.locator(":checked").textContent()).toContain("Run A");
  await choice.selectOption("1");
  await button(page, "Single step").click();
  await eventually(() => card.locator(".subject").textContent()).toContain("Run B. Step 11");
  expect(await card.textContent()).toContain("Van Hulle");
  expect(await card.textContent()).not.toContain("NaN");
});

test("the rule card refers to the marks of a step only at a stop that shows them", async () => {
  const stops = encodeURIComponent("at=10 | One.\nat=20 move | Two.");
  const page = await visit(`#algorithm=som&steps=2000&${FULL_SPEED}&stops=${stops}`);
  const subject = () => page.locator(".side topodrape-rule .subject").textContent();
  await eventually(subject).toMatch(/^Step 10 for unit \d+, the winner for the sample\. Point/);
  await button(page, "Next").click();
  await eventually(subject).toMatch(/^Step 20 for unit \d+, the ringed winner .* The halos/);
});
