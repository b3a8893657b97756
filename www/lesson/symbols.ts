// Connects the colored symbols of a lesson's text to its figures.

import { figureOfElement } from "../ui/figure/figure.js";
import { watchSymbols } from "../ui/text/symbol-pointing.js";

/** While the reader points at a symbol, every figure of the lesson highlights what the symbol stands for. */
export function highlightSymbolsIn(root: HTMLElement): void {
  watchSymbols(root, (symbol) => {
    root.dataset.symbol = symbol ?? "";
    for (const element of root.querySelectorAll("topodrape-figure"))
      figureOfElement.get(element)?.pointAtSymbol(symbol);
  });
}
