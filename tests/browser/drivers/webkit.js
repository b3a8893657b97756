// Drives WebKitGTK on a virtual screen, with the few WebDriver commands that the tests need.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { vi } from "vitest";
import { WEBKIT } from "../../../scripts/browsers.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function send(method, url, body) {
  const response = await fetch(url, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
  return value;
}

async function startSession(origin, viewport) {
  await vi.waitFor(() => send("GET", `${origin}/status`), { timeout: 60_000 });
  const capabilities = { alwaysMatch: { timeouts: { script: 600_000 } } };
  const { sessionId } = await send("POST", `${origin}/session`, { capabilities });
  const session = `${origin}/session/${sessionId}`;
  await send("POST", `${session}/window/rect`, viewport);
  return session;
}

function clickAt(x, y) {
  const move = { type: "pointerMove", x, y };
  const press = { type: "pointerDown", button: 0 };
  const release = { type: "pointerUp", button: 0 };
  return { actions: [{ type: "pointer", id: "mouse", actions: [move, press, release] }] };
}

export async function driveWebKit(viewport) {
  const port = await freePort();
  const screen = `--server-args=-screen 0 ${viewport.width}x${viewport.height}x24`;
  // The child gets its own process group, so that one signal ends the screen, the driver and the browser together.
  const group = spawn("xvfb-run", ["-a", screen, WEBKIT.find(), `--port=${port}`], { detached: true, stdio: "ignore" });
  const end = () => process.kill(-group.pid);
  const session = await startSession(`http://127.0.0.1:${port}`, viewport).catch((error) => {
    end();
    throw error;
  });
  return {
    open: (url) => send("POST", `${session}/url`, { url }),
    evaluate: (expression) => send("POST", `${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
    click: (x, y) => send("POST", `${session}/actions`, clickAt(x, y)),
    close: () => send("DELETE", session).finally(end),
  };
}
