// What the Python package, the loader and the program exchange. python/topodrape/_widget.py is the other side.

import type { Outcome } from "../engine/types.js";

export type Bytes = Uint8Array<ArrayBuffer>;

/** What a figure tells Python. */
export interface Report {
  preset: string;
  step: number;
  result: Outcome | null;
  selection: number[];
}

export interface Traits extends Report {
  /** Identifies the figure, whose plain form has the same id. */
  _figure_id: string;
  /** The packed table. It is empty if the preset names the data. */
  _table: DataView<ArrayBuffer> | null;
}

export type Message = { kind: "program" } | { kind: "removed"; figures: string[] };

/** The part of anywidget's model that a figure uses. */
export interface Model {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  set(name: keyof Report, value: unknown): void;
  save_changes(): void;
  send(message: Message): void;
  on(event: "msg:custom", listener: (message: Message, buffers: DataView<ArrayBuffer>[]) => void): void;
  on(event: "change:preset", listener: () => void): void;
  off(event: string, listener: unknown): void;
}

/** What the outputs of a page share. Each widget has its own copy of the loader, so this is kept in a global. */
export interface Page {
  hasProgram: boolean;
  /** The view that has asked the kernel for the program. */
  asker?: Element;
  /** The packed tables that outputs have carried, in base64, by their ids. */
  tables: Map<string, string>;
  /** The number of widget views of each figure. */
  views: Map<string, number>;
  /** The figures that have lost a view since the kernel was last told. */
  removed: Set<string>;
  /** Fires `change` when a table or a view has arrived. */
  events: EventTarget;
}

declare global {
  var topodrapeNotebook: Page;
}
