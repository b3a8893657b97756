// What the sanitizer lets through. Nothing on this list runs as script or loads anything.

import type { Options } from "rehype-sanitize";
import { classOfSymbol, SYMBOLS } from "../../views/symbols.js";

/** A picture must be inside the lesson, so that showing the lesson asks no host for anything. */
export const EMBEDDED_IMAGE = /^data:image\/(png|jpeg|gif|webp|svg\+xml);base64,[\w+/=]+$/;

const words = (text: string) => text.split(" ");

const PROSE = words(
  "a b blockquote br code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img kbd li ol p pre section span strong sub summary sup table tbody td th thead tr ul",
);
const MATHML = words(
  "math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover none",
);
const MATHML_ATTRIBUTES = words(
  "accent accentunder columnalign depth display displaystyle fence form height largeop linethickness lspace mathvariant maxsize minsize movablelimits notation rspace scriptlevel separator stretchy symmetric voffset width",
);
/** Temml styles a formula with these properties. A value has no parentheses, so it cannot name an address. */
const MATHML_STYLE =
  /^((color|display|font-[a-z]+|math-[a-z]+|(margin|padding|border)[a-z-]*|text-align|width|height):[\w .#%-]+(;|$))+$/;

const mathAttributes: NonNullable<Options["attributes"]>[string] = [
  ...MATHML_ATTRIBUTES,
  ["className", /^tml-[a-z-]+$/, ...SYMBOLS.map(classOfSymbol)],
  ["style", MATHML_STYLE],
];

export const ALLOWED: Options = {
  tagNames: [...PROSE, ...MATHML],
  attributes: {
    ...Object.fromEntries(MATHML.map((name) => [name, mathAttributes])),
    a: ["href", "title", "dataTerm", ["className", ...SYMBOLS.map(classOfSymbol)]],
    details: ["open"],
    div: ["dataBlock"],
    img: [["src", EMBEDDED_IMAGE], "alt", "title", "width"],
    ol: ["start"],
    span: [["className", "displayed"]],
    td: ["align"],
    th: ["align"],
  },
  protocols: { href: ["http", "https", "mailto"], src: ["data"] },
  strip: ["script", "style"],
};
