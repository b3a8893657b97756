import { html } from "lit";

/** A row of buttons, in which the button for `current` is pressed. */
export function tabs<T>(
  name: string,
  choices: [label: string, value: T][],
  current: T | undefined,
  choose: (value: T) => unknown,
) {
  const tab = ([label, value]: [string, T]) =>
    html`<button type="button" aria-pressed=${value === current} @click=${() => choose(value)}>${label}</button>`;
  return html`<div class="tabs" role="group" aria-label=${name}>${choices.map(tab)}</div>`;
}
