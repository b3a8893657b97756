import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import sirv from "sirv";

const USAGE = "Usage: topodrape-lab [--port NUMBER] [--host NAME]";
const USUAL_PORT = 5173;

/** Serves the built lab, and prints its address. */
export async function serveLab(args) {
  try {
    const options = { port: { type: "string" }, host: { type: "string" }, help: { type: "boolean", short: "h" } };
    const { port, host = "127.0.0.1", help } = parseArgs({ args, options }).values;
    if (help) return console.log(USAGE);
    const server = createServer(sirv(fileURLToPath(new URL("../dist", import.meta.url)), { dev: true }));
    const listen = (number) => once(server.listen(number, host), "listening");
    await (port ? listen(Number(port)) : listen(USUAL_PORT).catch(() => listen(0)));
    console.log(`Topodrape is at http://${host}:${server.address().port}/`);
  } catch (error) {
    console.error(`${error.message}\n${USAGE}`);
    process.exitCode = 1;
  }
}
