// A plain file server on the loopback address, and headless Chromium with WebGPU on its software driver.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import puppeteer from "puppeteer-core";

const FLAGS = [
  "--no-sandbox",
  "--disable-background-networking",
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--use-webgpu-adapter=swiftshader",
  // The software driver can take longer to compile than the watchdog allows.
  "--disable-gpu-watchdog",
];
const SUB_PATH = "/some/sub-path/";
const TIMEOUT_MILLISECONDS = 600_000;
/** @type {Record<string, string | undefined>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

/**
 * @typedef {object} Visit
 * @property {import("puppeteer-core").Page} page
 * @property {string} url The address of the served folder.
 * @property {string[]} complaints The console's errors and warnings, exceptions, and requests for anything outside the folder.
 */

/**
 * Serves a folder under a sub-path, runs a visit, and prints what that returns as JSON, with the complaints.
 * @param {string} folder
 * @param {(visit: Visit) => Promise<object>} run
 */
export async function visit(folder, run) {
  const server = createServer(async (request, response) => {
    const name = new URL(request.url ?? "", "http://localhost").pathname.replace(SUB_PATH, "") || "index.html";
    const bytes = await readFile(join(folder, name)).catch(() => undefined);
    response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(bytes);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const url = `http://127.0.0.1:${port}${SUB_PATH}`;
  const executablePath = "/usr/bin/chromium";
  const browser = await puppeteer.launch({ executablePath, args: FLAGS, protocolTimeout: TIMEOUT_MILLISECONDS });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(TIMEOUT_MILLISECONDS);
    /** @type {string[]} */
    const complaints = [];
    page.on("console", (message) => ["error", "warn"].includes(message.type()) && complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(String(error)));
    page.on("request", (own) => own.url().startsWith(url) || own.url().startsWith("data:") || complaints.push(own.url()));
    console.log(JSON.stringify({ ...(await run({ page, url, complaints })), complaints: [...new Set(complaints)] }));
  } finally {
    await browser.close();
    server.close();
  }
}
