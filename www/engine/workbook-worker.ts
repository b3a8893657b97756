// Turns an xlsx workbook into tab-separated text for the one table reader, by the rules of src/cli/workbook.rs.

import { expose } from "comlink";
import readWorkbook from "read-excel-file/universal";

function cellText(cell: unknown): string {
  if (cell === null || cell === undefined) return "";
  if (typeof cell === "string") return `"${cell.replaceAll('"', '""')}"`;
  if (cell instanceof Date) return cell.toISOString().slice(0, 19).replace("T", " ").replace(" 00:00:00", "");
  // The trailing zero keeps 1.234 from being read as 1234 beside text cells with decimal commas.
  return String(cell).replace(/\.\d{3}$/, "$&0");
}

const isNumber = (cell: unknown) =>
  typeof cell === "number" ||
  (typeof cell === "string" && cell.trim() !== "" && Number.isFinite(Number(cell.replace(",", "."))));

/** The sheet that holds the most numbers, and its name if there are others. */
export async function sheetAsText(file: Blob): Promise<{ text: Blob; sheet?: string }> {
  const sheets = await readWorkbook(file).catch(() => {
    throw new Error("This is not a whole xlsx workbook. Save it again, as xlsx or CSV.");
  });
  const counts = sheets.map(({ data }) => data.reduce((count, row) => count + row.filter(isNumber).length, 0));
  const { sheet, data } = sheets[counts.indexOf(Math.max(...counts))];
  return {
    text: new Blob(data.map((row) => `${row.map(cellText).join("\t")}\n`)),
    sheet: sheets.length > 1 ? sheet : undefined,
  };
}

expose(sheetAsText);
