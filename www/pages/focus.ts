// The site changes pages without loading a document, so it has to move the keyboard's focus, and tell a screen
// reader what is new, by itself.

import { html } from "lit";
import { announceNewMessages } from "../ui/announce.js";
import { keepFocus } from "../ui/keep-focus.js";

keepFocus(document.body);
announceNewMessages(document.body);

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
