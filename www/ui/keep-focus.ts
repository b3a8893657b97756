// When a control vanishes while it has the focus, the keyboard's user must not lose their place (WCAG 2.4.3).

const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex]";

let usesPointer = false;
let isKeyDown = false;

function noteInput({ type }: Event): void {
  if (type !== "keyup") usesPointer = type === "pointerdown";
  isKeyDown = type === "keydown";
}

const canTakeFocus = (it: HTMLElement) =>
  it.tabIndex >= 0 && !it.matches(":disabled, [inert] *") && it.getClientRects().length > 0;

/** Returns the removal that left the gap where `node` was. Its parent or the node before it may have gone afterward. */
function removalOf(node: Node, records: MutationRecord[]): MutationRecord | undefined {
  const at = records.findIndex(({ removedNodes }) => [...removedNodes].some((removed) => removed.contains(node)));
  if (at < 0) return undefined;
  const { target, previousSibling } = records[at];
  const later = records.slice(at + 1);
  if (!target.isConnected) return removalOf(target, later);
  return (previousSibling && removalOf(previousSibling, later)) ?? records[at];
}

/** Searches ever larger surroundings for the first control after the gap, or else the last control before it. */
function nearestControl({ target, previousSibling }: MutationRecord): HTMLElement | undefined {
  const gap = new Range();
  if (previousSibling?.parentNode === target) gap.setStartAfter(previousSibling);
  else gap.setStart(target, 0);
  for (let around = target as ParentNode | null; around; around = around.parentNode) {
    const controls = [...around.querySelectorAll<HTMLElement>(CONTROLS)].filter(canTakeFocus);
    if (controls.length) return controls.find((it) => gap.comparePoint(it, 0) > 0) ?? controls.at(-1);
  }
  return undefined;
}

function refocus(removal: MutationRecord): void {
  const isLost = document.hasFocus() && document.activeElement === document.body;
  if (isLost && !usesPointer) nearestControl(removal)?.focus({ preventScroll: true });
}

/**
 * Passes the focus to the nearest control whenever the focused element inside `root` is removed, unless other code has
 * moved the focus. After a click nothing is focused, because Space would then press a button that the user never chose.
 */
export function keepFocus(root: HTMLElement | ShadowRoot): void {
  let focused: Node | undefined;
  const removals = new MutationObserver((records) => {
    const removal = focused && !focused.isConnected && removalOf(focused, records);
    if (!removal) return;
    // A key that is still down would also press the control that takes the focus.
    if (isKeyDown) document.addEventListener("keyup", () => refocus(removal), { once: true });
    else refocus(removal);
  });
  removals.observe(root, { childList: true, subtree: true });
  root.addEventListener("focusin", ({ target }) => {
    focused = target as Node;
  });
  root.addEventListener("focusout", ({ target }) => {
    // Some browsers send this event just before they remove an element.
    queueMicrotask(() => {
      if (focused === target && focused.isConnected) focused = undefined;
    });
  });
  // A click outside the root counts too. The document keeps only one copy of the same listener.
  for (const type of ["pointerdown", "keydown", "keyup"]) document.addEventListener(type, noteInput, { capture: true });
}
