import "./dialogs.css";
import { html, nothing, render } from "lit";
import type { Catalog } from "../../engine/types.js";
import { isLocalSite } from "../../export/embedding.js";
import { iconButton } from "../../ui/controls/icons.js";
import type { Figure } from "../../ui/figure/figure.js";
import type { Paintings } from "../painting/painting.js";

/** The context that the lab passes to each of its dialogs. */
export interface DialogContext {
  figure: Figure;
  catalog?: Catalog;
  paintings: Paintings;
  /** Opens the story editor. */
  editStory(): void;
  /** Shows the nearest rows of a point. */
  chooseRow(point: number, runIndex: number): void;
  /** Opens a dialog whose button the simple lab hides. This is undefined while those buttons show. */
  showHidden?(dialog: "embedDialog" | "exportDialog"): void;
}

export interface Dialog {
  /** Renders the dialog's body again. */
  update(): void;
  close(): void;
  closed: AbortSignal;
}

/**
 * Opens a modal dialog. `body` is first called after this function has returned. If `holdsWork` is set, a click outside
 * the dialog does not close it, so that the user's work is not lost.
 */
export function openDialog(title: string, kind: string, body: () => unknown, { holdsWork = false } = {}): Dialog {
  const element = Object.assign(document.createElement("dialog"), { className: kind, ariaLabel: title });
  const closing = new AbortController();
  const close = () => element.close();
  const update = () => {
    if (closing.signal.aborted) return;
    render(
      html`<header><h2>${title}</h2>${iconButton("close", "Close", close)}</header><div class="body">${body()}</div>`,
      element,
    );
  };
  element.addEventListener("close", () => {
    closing.abort();
    element.remove();
  });
  // A press outside closes the dialog only if it also ends outside, so that a slip can be taken back.
  let beganOutside = false;
  element.addEventListener("pointerdown", ({ target }) => {
    beganOutside = target === element;
  });
  element.addEventListener("click", ({ clientX, clientY }) => {
    const endsOutside = document.elementFromPoint(clientX, clientY) === element;
    if (beganOutside && endsOutside && !holdsWork) close();
    beganOutside = false;
  });
  document.body.append(element);
  queueMicrotask(() => {
    update();
    element.showModal();
  });
  return { update, close, closed: closing.signal };
}

/** Warns that others cannot open a local address. It is for dialogs that hand out a link to this site. */
export function localSiteWarning(wayOut: string) {
  if (!isLocalSite()) return nothing;
  return html`<p class="message" role="note">This lab runs at ${location.host}, an address that others cannot open. ${wayOut}</p>`;
}

export function checkbox(label: string, checked: boolean, set: (checked: boolean) => unknown, disabled = false) {
  return html`<label class="check">
    <input type="checkbox" .checked=${checked} ?disabled=${disabled} @change=${({ target }: Event) => set((target as HTMLInputElement).checked)} />${label}
  </label>`;
}
