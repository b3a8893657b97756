import { expose, type TransferHandler, transferHandlers } from "comlink";
import { toProblem } from "../problem.js";
import { CoreHost } from "./core-host.js";

// Comlink passes on only the message of a thrown Error, but the page also needs a problem's key and fixes.
const thrown = transferHandlers.get("throw") as TransferHandler<{ value: unknown }, unknown>;
thrown.serialize = ({ value }) => [{ isError: false, value: toProblem(value) }, []];

expose(new CoreHost());
