// Shares each animation frame among all canvases that need drawing. The canvas that has waited longest goes first.

/**
 * The time for drawing calls in each frame. Without a GPU, rasterizing them takes about twice as long on top of this.
 */
const BUDGET_MS = 4;

const waiting = new Set<() => void>();
let requested = false;

function drawSome(): void {
  const deadline = performance.now() + BUDGET_MS;
  requested = false;
  for (const draw of [...waiting]) {
    waiting.delete(draw);
    draw();
    if (performance.now() > deadline) break;
  }
  if (waiting.size) request();
}

function request(): void {
  if (!requested) requestAnimationFrame(drawSome);
  requested = true;
}

export function schedule(draw: () => void): void {
  waiting.add(draw);
  request();
}
