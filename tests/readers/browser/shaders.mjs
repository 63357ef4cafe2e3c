// Prints the errors that Chromium's WGSL compiler finds in the shaders of a folder.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { visit } from "./chromium.mjs";

const folder = process.argv[2];
const shaders = readdirSync(folder).map((name) => ({ name, code: readFileSync(join(folder, name), "utf8") }));
writeFileSync(join(folder, "index.html"), '<link rel="icon" href="data:,">');

await visit(folder, async ({ page, url }) => {
  await page.goto(url);
  return page.evaluate(async (shaders) => {
    const device = await (await navigator.gpu.requestAdapter())?.requestDevice();
    device?.pushErrorScope("validation");
    const errors = new Set();
    for (const { code } of shaders) {
      const info = await device?.createShaderModule({ code }).getCompilationInfo();
      info?.messages.forEach((own) => errors.add(`${own.message}: ${code.split("\n")[own.lineNum - 1]?.trim()}`));
    }
    return { compiled: device ? shaders.length : 0, errors: [...errors] };
  }, shaders);
});
