// Splits a lesson into the passages that can make a claim: paragraphs, tables, stops, captions and answers.

const FENCE = /^```[\w-]*\n([\s\S]*?)\n```$/m;
const CLAIMING_FIELD = /^(caption|question|right|explanation): /;
/** A decimal fraction or a percentage in the prose must be recomputed by a check. */
const FIGURE = /\d\.\d|\d%/;

/** `block` counts the lesson's blocks from 0. `stop` is the stop that a passage describes, or undefined for the end. */
function passagesOfBlock(text, block) {
  const lines = text.split("\n").slice(1);
  const stops = lines.filter((line) => line.startsWith("at="));
  const ofStops = stops.map((line, stop) => ({ text: line.split(" | ")[1], block, stop, needsCheck: true }));
  const ofField = (line) => {
    const isCaption = line.startsWith("caption");
    return { text: line, block, stop: isCaption ? undefined : 1, needsCheck: isCaption || line.startsWith("right") };
  };
  return [...ofStops, ...lines.filter((line) => CLAIMING_FIELD.test(line)).map(ofField)];
}

/** A paragraph belongs to the block before it. */
export function passagesOf(markdown) {
  return markdown.split(FENCE).flatMap((text, at) => {
    if (at % 2) return passagesOfBlock(text, (at - 1) / 2);
    const block = Math.max(at / 2 - 1, 0);
    const needsCheck = (paragraph) => FIGURE.test(paragraph.replace(/Section \d\.\d/, ""));
    return text.split("\n\n").map((paragraph) => ({ text: paragraph, block, needsCheck: needsCheck(paragraph) }));
  });
}

/** Counts the words that a student reads. A formula counts as one word. */
export function wordCount(markdown) {
  const read = markdown
    .replace(/^```.*\n(algorithm=.*\n)?|^at=.*? \| |^(goal|solution|pull|ask): .*|^\w+: /gm, "")
    .replace(/\$+[^$]+\$+/g, "formula")
    .replace(/\[\[[^\]|]+\|/g, "");
  return read.split(/\s+/).filter((word) => /\w/.test(word)).length;
}

/** Returns a test for whether the text states the values in this order, each rounded to the given number of decimals. */
export function stating(text) {
  const numbers = text.replaceAll("−", "-").match(/-?\d+(\.\d+)?/g) ?? [];
  return (decimals, ...values) => {
    let place = 0;
    return values.flat(Number.POSITIVE_INFINITY).every((value) => {
      const rounded = Number(value.toFixed(decimals));
      place = numbers.findIndex((number, at) => at >= place && Number(number) === rounded) + 1;
      return place > 0;
    });
  };
}
