import { expose } from "comlink";
import { printFiles } from "./print-files.js";

expose(printFiles);
