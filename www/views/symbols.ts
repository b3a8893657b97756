/** The things that have one color in figures, formulas and text. Each is also the name of a color in palette.ts. */
export const SYMBOLS = ["winner", "sample", "neighborhood", "radius"] as const;

export type SymbolName = (typeof SYMBOLS)[number];

export const symbolNamed = (name: string): SymbolName | undefined => SYMBOLS.find((it) => it === name.toLowerCase());

/** The CSS class that gives a word or a part of a formula its symbol's color. */
export const classOfSymbol = (symbol: SymbolName): string => `symbol-${symbol}`;
