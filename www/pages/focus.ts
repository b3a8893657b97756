// The site changes pages without loading a document, so it has to move the keyboard's focus by itself.

import { html } from "lit";

/** Moves the focus to the start of the page that is showing, which a screen reader then reads out. */
export function focusContent(): void {
  const main = document.querySelector("main:not([hidden])") as HTMLElement;
  const shown = (selector: string) => [...main.querySelectorAll<HTMLElement>(selector)].find((it) => it.offsetParent);
  const start = shown(".sought") ?? shown(".stage, h1") ?? main;
  start.tabIndex = -1;
  start.focus({ preventScroll: true });
}

/** This is a button and not a link, because the address's fragment holds the route. */
export const skipButton = html`<button type="button" class="skip" @click=${focusContent}>Skip to the content</button>`;
