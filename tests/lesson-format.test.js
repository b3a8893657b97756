import { describe, expect, test } from "vitest";
import { readGlossary } from "../www/lesson/format/glossary.ts";
import { readLesson } from "../www/lesson/format/read.ts";
import { pointsInWords } from "../www/lesson/marks/score.ts";
import { partsOf } from "../www/ui/text/markup.ts";

const GLOSSARY = "# Glossary\n\n## Winner\n\nThe unit nearest to $v$.\n\n## Learning rate\n\nSee the [[winner]].";
const read = (...lines) => readLesson(lines.join("\n"), GLOSSARY);
const htmlOf = (...lines) => read(...lines).lesson.html;
const fenced = (fence, ...lines) => [`\`\`\`${fence}`, ...lines, "```"];

test("a lesson has a title, a lead and a place for each block", () => {
  const { lesson, solutions, mistakes } = read(
    "# Knots",
    "",
    "Why do *knots* stay?",
    ...fenced("figure", "algorithm=som", "title: 50% & more", "at=0 | One.", "at=end width=2 | Two: $a$."),
    ...fenced(
      "figure",
      "algorithm=som&may_change=width",
      "goal: folded_share=0",
      "hint: A",
      "hint: B",
      "solution: width=5",
    ),
    ...fenced("prediction", "algorithm=som", "question: Flat?", "wrong: Yes", "right: No", "wrong: Never"),
    ...fenced("by-hand", "algorithm=lde", "ask: move"),
  );
  expect(mistakes).toEqual([]);
  expect(lesson).toMatchObject({ title: "Knots", lead: "Why do knots stay?" });
  expect(lesson.blocks).toMatchObject([
    { kind: "figure", line: 4 },
    { kind: "exercise", hints: ["A", "B"] },
    { kind: "prediction", choices: ["Yes", "No", "Never"], right: 1 },
    { kind: "by-hand", ask: "move", preset: "v=3&algorithm=lde", points: 1 },
  ]);
  expect(Object.fromEntries(new URLSearchParams(lesson.blocks[0].preset))).toEqual({
    v: "3",
    algorithm: "som",
    title: "50% & more",
    stops: "at=0 | One.\nat=end width=2 | Two: $a$.",
  });
  expect(lesson.html.match(/data-block="\d"/g)).toHaveLength(4);
  expect(solutions[1]).toBe("width=5");
  expect(JSON.stringify(lesson)).not.toContain("width=5");
});

test("a task keeps its id when the text around it changes, and twins get different ids", () => {
  const task = fenced("by-hand", "algorithm=som", "ask: move");
  const idsOf = (...lines) => read(...lines).lesson.blocks.map(({ id }) => id);
  expect(idsOf("New text.", "", ...task)).toEqual(idsOf(...task));
  const prediction = (...choices) => idsOf(...fenced("prediction", "algorithm=som", "question: Flat?", ...choices));
  expect(prediction("right: Yes", "wrong: No")).not.toEqual(prediction("wrong: Yes", "right: No"));
  expect(new Set(idsOf(...task, ...task)).size).toBe(2);
});

test("a task that is worth a fraction of a point says so", () => {
  const [{ points }] = read(...fenced("by-hand", "algorithm=som", "ask: move", "points: 0,5")).lesson.blocks;
  expect([points, 1, 2.5].map(pointsInWords)).toEqual(["0.5 points", "1 point", "2.5 points"]);
});

test("symbols and terms get their colors, and prices stay text", () => {
  expect(htmlOf("$\\winner{w}$")).toMatch(/<math>.*class="symbol-winner"/);
  expect(htmlOf("[[Winner|winners]]")).toContain(
    'href="#/glossary/winner" data-term="winner" class="symbol-winner">winners',
  );
  expect(htmlOf("$$", "\\frac{a}{b}", "$$")).toMatch(/<math display="block".*<mfrac>/);
  expect(htmlOf("It costs $5 or $10.")).toBe("<p>It costs $5 or $10.</p>");
  expect(partsOf("It costs $5 or $10.")).toEqual([{ kind: "text", text: "It costs $5 or $10." }]);
  expect(readGlossary(GLOSSARY).glossary["learning-rate"].html).toContain('data-term="winner"');
});

test.each([
  [["One.", "", "A [[loser]]."], 3, "no term “loser”"],
  [["One.", "", "$\\frac{a$"], 3, "cannot be typeset"],
  [["![a](https://example.org/a.png)"], 1, "not inside the lesson"],
  [fenced("figure", "algorithm=som", "at=0 | Fine.", "at=5 | $\\nope$"), 4, "cannot be typeset"],
  [fenced("figure", "algorithm=som", "at=5 No bar."), 3, "as a stop"],
  [fenced("figure", "algorithm=som", "title: A", "title: B"), 4, "already has a line"],
  [fenced("figure", "algorithm=som", "ask: move"), 3, "belongs in a by-hand block"],
  [fenced("figure", "title: A"), 1, "must be a preset"],
  [fenced("prediction", "algorithm=som", "question: Flat?", "wrong: No"), 1, "right: "],
  [fenced("by-hand", "algorithm=som", "ask: move", "points: many"), 4, "Points must be a number"],
  [fenced("figrue", "algorithm=som", "solution: width=5"), 1, "Students would see the solution"],
  [["<br>", ...fenced("figure", "algorithm=som", "solution: width=5")], 1, "Students would see the solution"],
  [
    ["[^a]: A", "", ...fenced("by-hand", "algorithm=som", "ask: move").map((it) => `    ${it}`)],
    3,
    "would not be shown",
  ],
  [["$\\def\\a{x}\\a$"], 1, "DefinitionsAreNotAllowed"],
  [["$\\newcommand{\\a}{x}\\a$"], 1, "DefinitionsAreNotAllowed"],
  [[`$${"x".repeat(4000)}$`], 1, "at most 3000 characters"],
  [fenced("by-hand", "algorithm=som"), 1, "ask: winner"],
])("the mistake in %j is named at its line", (lines, line, words) => {
  expect(read(...lines).mistakes).toEqual([{ line, message: expect.stringContaining(words) }]);
});

describe("a stranger's lesson can neither run nor load anything", () => {
  test.each([
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    '<img src="//example.org/a.png" srcset="//example.org/b.png">',
    "[a](javascript:alert(1))",
    '<a href="data:text/html,alert(1)" ping="//example.org">a</a>',
    '<iframe src="//example.org"></iframe><object data="//example.org"></object><video poster="//example.org">',
    '<link rel="stylesheet" href="//example.org"><meta http-equiv="refresh" content="0;//example.org">',
    '<style>@import "//example.org"</style><p style="background:url(//example.org)">a</p>',
    '<math href="javascript:alert(1)"><mi style="color:red;border-image:url(//example.org)">a</mi></math>',
    '<svg><image href="//example.org"/></svg><table background="//example.org"></table>',
    '<topodrape-figure src="//example.org"></topodrape-figure><form action="//example.org"><button>',
    "<math><mtext><table><mglyph><style><img src=x onerror=alert(1)>",
    "$\\href{javascript:alert(1)}{a}$ $\\includegraphics{//example.org/a.png}$ $\\style{background:url(//example.org)}{a}$",
  ])("%s", (source) => {
    const tags = htmlOf(source).match(/<[a-z][^>]*>/g) ?? [];
    expect(tags.join("")).not.toMatch(/script|alert|example\.org|<(iframe|object|video|link|meta|style|svg|form|topo)/);
  });
});
