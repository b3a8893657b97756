// A lesson as plain data. The build, the page and the tests all get a lesson from `readLesson`.

interface AnyBlock {
  /** Identifies the block by its content, so that stored answers survive edits elsewhere in the lesson. */
  id: string;
  /** The line of the Markdown at which the block begins, counted from 1. */
  line: number;
  preset: string;
  hints: string[];
  /** What a right answer earns in a lesson that is handed out. A figure that is no task has 0. */
  points: number;
}

export interface FigureBlock extends AnyBlock {
  kind: "figure" | "exercise";
  /** The seeds from which each student's own are drawn. Only `checkLesson` sets them, and only if it finds enough. */
  fairSeeds?: number[];
}

export interface PredictionBlock extends AnyBlock {
  kind: "prediction";
  question: string;
  choices: string[];
  /** The index of the right choice. */
  right: number;
  explanation: string;
}

export interface ByHandBlock extends AnyBlock {
  kind: "by-hand";
  ask: string;
}

export type Block = FigureBlock | PredictionBlock | ByHandBlock;

export interface Lesson {
  title: string;
  /** The first paragraph, as plain text. */
  lead: string;
  /** Sanitized HTML. `<div data-block="3">` marks the place of `blocks[3]`. */
  html: string;
  blocks: Block[];
}

export interface Mistake {
  line: number;
  message: string;
}

export interface Definition {
  term: string;
  html: string;
}

/** The definitions by their slugs, such as `learning-rate`. */
export type Glossary = Record<string, Definition>;

/** A task is a block that the student answers. */
export const isTask = ({ kind }: Block): boolean => kind !== "figure";
