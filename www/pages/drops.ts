/** Takes the files that are dropped anywhere on the page until `signal` aborts. They would otherwise open in the lab. */
export function takeDrops(
  root: HTMLElement,
  signal: AbortSignal,
  take: (files: File[], event: DragEvent) => void,
): void {
  const listen = (type: "dragover" | "dragleave" | "drop") => {
    const handle = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      root.classList.toggle("receiving", type === "dragover");
      if (type === "drop") take([...event.dataTransfer.files], event);
    };
    addEventListener(type, handle, { capture: true, signal });
  };
  listen("dragover");
  listen("dragleave");
  listen("drop");
}
