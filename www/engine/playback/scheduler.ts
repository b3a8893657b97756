// Shares each animation frame among all canvases that need drawing, the longest-waiting first.

/** Without a GPU, filling in the pixels takes about twice as long again. */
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
