// Sorts the files that a lecturer drops into lessons, answer files and files that cannot be used.

import { type Unzipped, unzip } from "fflate";
import { toProblem } from "../../engine/problem.js";
import { type AnswerFile, MOST_ANSWER_FILE_BYTES, readAnswerFile } from "../../lesson/marks/answer-file.js";
import { LAUNCH_FILE } from "../../lesson/package/scorm.js";

const MB = 1_000_000;
const MOST_LESSON_BYTES = 50 * MB;
/** This limits a zip, and also what is unpacked from it. */
const MOST_ZIP_BYTES = 200 * MB;
/** A platform's zip may hold a zip that a student made. */
const DEEPEST_ZIP = 2;
const SYSTEM_FILE = /(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$)|\/$/;

export interface Submission {
  path: string;
  file: AnswerFile;
}

export interface Refusal {
  path: string;
  cause: string;
}

export interface LessonFile {
  path: string;
  text: string;
  isMarkdown: boolean;
}

export interface SortedFiles {
  lessons: LessonFile[];
  submissions: Submission[];
  refusals: Refusal[];
}

const isZip = (path: string) => /\.zip$/i.test(path);
const isMarkdown = (path: string) => /\.(md|markdown)$/i.test(path);
const isLesson = (path: string) => isMarkdown(path) || /\.html?$/i.test(path);
const tooLarge = (most: number) => `This file is too large. The limit for its kind is ${most / MB} MB.`;

function limitFor(path: string): number {
  if (isZip(path)) return MOST_ZIP_BYTES;
  return isLesson(path) ? MOST_LESSON_BYTES : MOST_ANSWER_FILE_BYTES;
}

async function sortZip(zip: Blob, path: string, depth: number, sorted: SortedFiles): Promise<void> {
  const bytes = new Uint8Array(await zip.arrayBuffer());
  let room = MOST_ZIP_BYTES;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    if (SYSTEM_FILE.test(name)) return false;
    const refuse = (cause: string) => !sorted.refusals.push({ path: `${path}/${name}`, cause });
    if (originalSize > limitFor(name)) return refuse(tooLarge(limitFor(name)));
    if (originalSize > room) return refuse("The zip holds too much. Unpack it, and drop the answer files.");
    room -= originalSize;
    return true;
  };
  const entries = await new Promise<Unzipped>((resolve, reject) => {
    const damaged = new Error("This zip is damaged or incomplete.");
    unzip(bytes, { filter }, (error, unzipped) => (error ? reject(damaged) : resolve(unzipped)));
  });
  const blobOf = (name: string) => new Blob([entries[name] as Uint8Array<ArrayBuffer>]);
  if (entries["imsmanifest.xml"] && entries[LAUNCH_FILE]) {
    if (depth > 0) throw new Error("This is a lesson, and not an answer file.");
    sorted.lessons.push({ path, text: await blobOf(LAUNCH_FILE).text(), isMarkdown: false });
    return;
  }
  if (!Object.keys(entries).length) throw new Error("This zip holds no answer file.");
  for (const name of Object.keys(entries)) await sortFile(blobOf(name), `${path}/${name}`, depth + 1, sorted);
}

/** Nothing in a zip of submissions is taken for the lesson, because a student could have put it there. */
async function sortFile(blob: Blob, path: string, depth: number, sorted: SortedFiles): Promise<void> {
  try {
    if (blob.size > limitFor(path)) throw new Error(tooLarge(limitFor(path)));
    if (isZip(path) && depth < DEEPEST_ZIP) return await sortZip(blob, path, depth, sorted);
    const text = await blob.text();
    if (isLesson(path) && depth === 0) sorted.lessons.push({ path, text, isMarkdown: isMarkdown(path) });
    else sorted.submissions.push({ path, file: readAnswerFile(text) });
  } catch (thrown) {
    sorted.refusals.push({ path, cause: toProblem(thrown).message });
  }
}

export async function sortFiles(files: File[]): Promise<SortedFiles> {
  const sorted: SortedFiles = { lessons: [], submissions: [], refusals: [] };
  for (const file of files) if (!SYSTEM_FILE.test(file.name)) await sortFile(file, file.name, 0, sorted);
  return sorted;
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A folder gives its entries in batches, and then an empty batch.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return files;
    for (const inner of batch) files.push(...(await filesIn(inner)));
  }
}

/** Returns the dropped files, and the files in dropped folders. It must be called during the drop event. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const filesOf = (item: DataTransferItem) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
  };
  return (await Promise.all([...items].map(filesOf))).flat();
}
