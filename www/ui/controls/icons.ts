import { html } from "lit";

const PATHS = {
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M8 6v12h1.6V6zM14.4 6v12H16V6z",
  step: "M6.5 6.5v11l8-5.5zM18 6v12",
  more: "M5 7l6 5-6 5zM13 7l6 5-6 5z",
  reset: "M5.5 12a6.5 6.5 0 1 0 2.2-4.9M6.5 4v4h4",
  seed: "M7 5h10a2 2 0 0 1 2 2v10a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2zM9 9h.01M15 9h.01M12 12h.01M9 15h.01M15 15h.01",
  back: "M14.5 6l-6 6 6 6",
  up: "M6 14.5l6-6 6 6",
  down: "M6 9.5l6 6 6-6",
  close: "M7 7l10 10M17 7 7 17",
  enlarge: "M14 6h4v4M18 6l-5 5M10 18H6v-4M6 18l5-5",
  present: "M4 9V5h4M20 9V5h-4M4 15v4h4M20 15v4h-4",
  theme: "M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM12 5v14M13.5 5.5v13M15 6v12M16.5 7v10",
};

export type Icon = keyof typeof PATHS;

export function iconButton(icon: Icon, label: string, onClick: () => unknown, disabled = false) {
  return html`<button type="button" class="icon ${icon}" aria-label=${label} title=${label} ?disabled=${disabled} @click=${onClick}>
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[icon]} /></svg>
  </button>`;
}
