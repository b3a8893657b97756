import { expose, type TransferHandler, transferHandlers } from "comlink";
import { toProblem } from "../problem.js";
import { CoreHost } from "./core-host.js";

// Comlink keeps only the message of a thrown Error. A problem's key and fixes must cross as well.
const thrown = transferHandlers.get("throw") as TransferHandler<{ value: unknown }, unknown>;
thrown.serialize = ({ value }) => [{ isError: false, value: toProblem(value) }, []];

expose(new CoreHost());
