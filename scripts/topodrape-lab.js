#!/usr/bin/env node
import { serveLab } from "./serve.js";

await serveLab(process.argv.slice(2));
