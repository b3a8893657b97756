import type { Catalog } from "../engine/types.js";
import type { Figure } from "../ui/figure/figure.js";

/** What the settings column shows apart from the preset. */
export interface SettingsState {
  /** Which of the compared runs the settings are for. */
  editing: number;
  /** The group of data whose thumbnails show, if it is not the run's own. */
  dataGroup?: string;
}

/** What the controls of the settings column are given. */
export interface Settings extends SettingsState {
  figure: Figure;
  catalog?: Catalog;
  /** The changes that choose a data set. */
  choiceOf(data: string): string;
  update(changes: Partial<SettingsState>): void;
  noteMethodChoice(): void;
  pickFile(): void;
  paint(): void;
  editStory(): void;
}
