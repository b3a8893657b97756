// The colors for both the page and the canvas. The data colors can be told apart with the common kinds of color
// blindness.

import { hcl, lab, rgb } from "d3-color";
import { interpolatePlasma, interpolateViridis } from "d3-scale-chromatic";

export type Ramp = (share: number) => string;

export function mixed(from: string, to: string, share: number): string {
  const a = rgb(from);
  const b = rgb(to);
  return rgb(a.r + (b.r - a.r) * share, a.g + (b.g - a.g) * share, a.b + (b.b - a.b) * share).formatHex();
}

function through(...stops: string[]): Ramp {
  return (share) => {
    const place = Math.min(Math.max(share, 0), 1) * (stops.length - 1);
    const at = Math.min(Math.floor(place), stops.length - 2);
    return mixed(stops[at], stops[at + 1], place - at);
  };
}

/**
 * Makes a diverging color ramp change faster near its middle, so that sharp peaks do not wash out the smaller values.
 */
function steepened(ramp: Ramp): Ramp {
  return (share) => ramp(0.5 + (Math.sign(share - 0.5) * Math.abs(2 * share - 1) ** 0.65) / 2);
}

function sheet(low: Ramp, high: Ramp) {
  return (across: number, up: number) => mixed(low(across), high(across), up);
}

/** Keeps the CIELAB lightness of a ramp's colors between two bounds. */
function withLightness(ramp: Ramp, least: number, most: number): Ramp {
  return (share) => {
    const { l, a, b } = lab(ramp(share));
    return lab(Math.min(Math.max(l, least), most), a, b).formatHex();
  };
}

const lightAlong: Ramp = (share) => interpolatePlasma(0.03 + 0.85 * share);
const darkAlong: Ramp = (share) => interpolatePlasma(0.2 + 0.78 * share);

export const LIGHT = {
  name: "light",
  /** These colors become the CSS custom properties of the style sheets. */
  tokens: {
    page: "#f5f6f8",
    surface: "#ffffff",
    ink: "#1b2030",
    muted: "#5c6577",
    line: "#dde1e8",
    /** The outline of a field, which needs a contrast of 3:1 with its surroundings. */
    edge: "#7f889a",
    faint: "#eceff3",
    accent: "#3553d8",
    "on-accent": "#ffffff",
    tint: "#ebeffe",
    warning: "#b42318",
    "warning-tint": "#fef1ef",
    "caution-tint": "#fff4dc",
    winner: "#a34a06",
    sample: "#be185d",
    neighborhood: "#7432d9",
    radius: "#04714f",
  },
  fold: "#f0442e",
  /** The colors of labels, based on the palettes of Okabe and Ito and of Paul Tol, and darkened to 3:1 on white. */
  classes: [
    "#00629f",
    "#ca7a00",
    "#008b5c",
    "#c57399",
    "#169fd1",
    "#c44600",
    "#754cbc",
    "#8a9d20",
    "#882255",
    "#686c77",
  ],
  /**
   * The colors of groups. They differ from the label colors, so that a group is never mistaken for a label. The report
   * uses the same colors.
   */
  groups: [
    "#4e88ff",
    "#cf6789",
    "#00a694",
    "#a57a2f",
    "#8f6bd6",
    "#6aa419",
    "#e67152",
    "#2e7c96",
    "#c05db3",
    "#8a94ac",
  ],
  /** The color of a row whose value is missing. */
  missing: "#c9ced8",
  /** The neutral color of a 3-D lattice, used when the points are colored. */
  cloth: "#c9d3ea",
  /** A full circle of hues at constant lightness, for angles. */
  angle: (share: number) => hcl(360 * share + 30, 62, 68).formatHex(),
  /**
   * The colors for positions on the lattice: blue to orange from left to right, and dark to light from bottom to top.
   */
  lattice: sheet(through("#1d3aa8", "#7a1f9e", "#c21f4a"), through("#00a0c6", "#45a338", "#d97c00")),
  /** The colors for positions on a chain or a ring. They are those of `along`, with enough contrast for a thin line. */
  chain: withLightness(lightAlong, 0, 60),
  /** A pale ramp for a density that is drawn under a lattice. */
  haze: through("#ffffff", "#e6ebf7", "#bfcae8"),
  /** A diverging ramp from the negative end of the scale, through 0, to the positive end. */
  density: steepened(through("#0b3d78", "#2f7fc1", "#a9d2ea", "#ffffff", "#fdd08a", "#ee6a35", "#7d0f2e")),
  /** A ramp for the share of false or missing neighbors, from none to all. */
  fault: through("#c3cad8", "#f6b44b", "#e2452b", "#5c0a25"),
  level: interpolateViridis as Ramp,
  along: lightAlong,
};

export type Palette = typeof LIGHT;

export const DARK: Palette = {
  ...LIGHT,
  name: "dark",
  tokens: {
    page: "#0e1117",
    surface: "#161a23",
    ink: "#e7eaf1",
    muted: "#9aa3b5",
    line: "#2c3342",
    edge: "#6b7589",
    faint: "#212734",
    accent: "#8fa5ff",
    "on-accent": "#0e1117",
    tint: "#222a48",
    warning: "#ff9c91",
    "warning-tint": "#36201f",
    "caution-tint": "#352c17",
    winner: "#fbbf24",
    sample: "#f9a8d4",
    neighborhood: "#c4a7ff",
    radius: "#5fdcae",
  },
  fold: "#ff6b57",
  missing: "#475066",
  cloth: "#7f8db3",
  classes: [
    "#3d9be0",
    "#f0b030",
    "#22bd92",
    "#e08fbd",
    "#9ad6fa",
    "#f0762b",
    "#a487ee",
    "#dcd54a",
    "#c4527f",
    "#a3aab8",
  ],
  groups: [
    "#5b8ff9",
    "#f08bb4",
    "#2fb8a6",
    "#b88a3c",
    "#8f6bd6",
    "#8fbf3f",
    "#ef7b57",
    "#3c7f96",
    "#c45cae",
    "#8a93a6",
  ],
  lattice: sheet(through("#4f74ff", "#b05ce6", "#ff5c7a"), through("#4fe3f5", "#a3e88a", "#ffd04d")),
  haze: through("#161a23", "#1f2739", "#35436a"),
  density: steepened(through("#c4e8ff", "#4fa3e3", "#1f4a7a", "#161a23", "#7a2a45", "#ee6a35", "#ffe9a8")),
  fault: through("#46506a", "#c2452f", "#ff9440", "#fff1b8"),
  along: darkAlong,
  chain: withLightness(darkAlong, 46, 100),
};

export const classColor = ({ classes }: Palette, at: number): string => classes[at % classes.length];

export const groupColor = ({ groups }: Palette, at: number): string => groups[at % groups.length];

/** At this CIELAB lightness, black and white have the same contrast, which is a little over WCAG's 4.5:1. */
const MIDDLE_LIGHTNESS = 49.4;

/** Returns black or white, whichever is easier to read on `color`. */
export const inkOn = (color: string): string => (lab(color).l > MIDDLE_LIGHTNESS ? "#000000" : "#ffffff");

function remembered<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new WeakMap<Key, Value>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as Value;
  };
}

/** Samples a ramp at 255 levels. The count is odd, so that the middle of the ramp is one of the levels. */
export const levelsOf = remembered((ramp: Ramp) => Array.from({ length: 255 }, (_, level) => ramp(level / 254)));

/** Converts each color to the four bytes of a pixel. */
export const pixelsOf = remembered((colors: string[]) => {
  const bytes = colors.map((color) => rgb(color)).flatMap(({ r, g, b }) => [r, g, b, 255]);
  return new Uint32Array(new Uint8Array(bytes).buffer);
});
