// Shows a link as a QR code, for students in a lecture hall.

import { html } from "lit";
import { encode } from "uqr";

/** A longer link needs a code so fine that a phone cannot scan it from a projection. */
const LONGEST_LINK = 1500;
/** The standard asks for a blank margin of four modules. */
const MARGIN = 4;

function toggleSize({ currentTarget }: Event): void {
  const button = currentTarget as HTMLElement;
  button.ariaPressed = String(button.ariaPressed !== "true");
}

export function qrCode(link: string) {
  if (link.length > LONGEST_LINK) return html`<p class="help">This link is too long for a QR code.</p>`;
  const { data, size } = encode(link, { border: MARGIN });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return html`<button type="button" class="qr-code" aria-pressed="false" @click=${toggleSize}>
    <svg viewBox="0 0 ${size} ${size}" shape-rendering="crispEdges" aria-hidden="true">
      <rect width=${size} height=${size} fill="#fff" /><path d=${squares.join("")} fill="#000" />
    </svg>
    <span>Show the QR code full screen</span>
  </button>`;
}
