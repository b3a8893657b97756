/** A table as its bytes. A blob goes to a worker without being copied. */
export interface Table {
  /** Differs whenever the text does, so that a worker can keep what it has read. */
  id: string;
  name: string;
  blob: Blob;
  encoding?: string;
}

let count = 0;

export function newTable(name: string, blob: Blob, encoding?: string): Table {
  return { id: `table-${++count}`, name, blob, encoding };
}

/** A byte-order mark overrides `encoding`, as it does in the CLI. */
export function textOf({ blob, encoding }: Pick<Table, "blob" | "encoding">): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(blob, encoding ?? "utf-8");
  });
}
