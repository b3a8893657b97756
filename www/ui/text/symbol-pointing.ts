// Notices when the reader points at a colored symbol, or reaches one with the keyboard.

import { classOfSymbol, SYMBOLS, type SymbolName } from "../../views/symbols.js";

const SELECTOR = SYMBOLS.map((symbol) => `.${classOfSymbol(symbol)}`).join();

/** Calls `onPoint` with the symbol and its element, and with nothing once the reader has left the symbol. */
export function watchSymbols(root: EventTarget, onPoint: (symbol?: SymbolName, element?: Element) => void): void {
  const enter = ({ target }: Event) => {
    const element = (target as Element).closest(SELECTOR);
    const symbol = SYMBOLS.find((name) => element?.classList.contains(classOfSymbol(name)));
    if (element) onPoint(symbol, element);
  };
  const leave = (event: Event) => {
    // A finger leaves as soon as it lifts, so its highlight stays until the next touch.
    const hasLifted = (event as PointerEvent).pointerType === "touch";
    if (!hasLifted && (event.target as Element).closest(SELECTOR)) onPoint();
  };
  root.addEventListener("pointerover", enter);
  root.addEventListener("focusin", enter);
  root.addEventListener("pointerout", leave);
  root.addEventListener("focusout", leave);
  root.addEventListener("pointerdown", ({ target }) => (target as Element).closest(SELECTOR) ?? onPoint());
}
