// Runs Khronos's validator on a GLB, and prints its errors and warnings and the document's counts as JSON.

import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import process from "node:process";

/**
 * @typedef {{ code: string, severity: number, pointer?: string }} Issue
 * @typedef {{ issues: { messages: Issue[] }, info: object }} Report
 * @type {{ validateBytes: (bytes: Uint8Array, options: object) => Promise<Report> }}
 */
const validator = createRequire(import.meta.url)("gltf-validator");

// The lower an issue's severity, the worse it is.
const WARNING = 1;

const report = await validator.validateBytes(new Uint8Array(await readFile(process.argv[2])), { maxIssues: 0 });
const faults = report.issues.messages.filter((issue) => issue.severity <= WARNING);
process.stdout.write(JSON.stringify({ faults: faults.slice(0, 20), info: report.info }));
