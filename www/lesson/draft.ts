// The lesson that the lecturer is writing, as Markdown in the browser's own storage.

import { store, stored } from "../ui/storage.js";

export const DRAFT_KEY = "topodrape draft";

export const readDraft = (): string | undefined => stored<string>(DRAFT_KEY);

/** Returns false if the storage is forbidden or full. */
export const writeDraft = (markdown: string): boolean => store(DRAFT_KEY, markdown);
