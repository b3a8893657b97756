import type { Catalog } from "../engine/types.js";
import type { Figure } from "../ui/figure/figure.js";
import type { Disclosure } from "./disclosure.js";

/** The state of the settings column that is not part of the preset. */
export interface SettingsState {
  /** The index of the compared run that the settings apply to. */
  editing: number;
  /** The category of data sets whose thumbnails are showing, if the user has picked one. */
  dataCategory?: string;
}

/** Everything that the controls in the settings column need from the lab. */
export interface Settings extends SettingsState {
  figure: Figure;
  disclosure: Disclosure;
  catalog?: Catalog;
  /** Returns the preset changes that select a data set. */
  choiceOf(data: string): string;
  update(changes: Partial<SettingsState>): void;
  pickFile(): void;
  paint(): void;
  editStory(): void;
}
