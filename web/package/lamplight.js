// The package's entry point. lamplight.d.ts documents it.

import { download, fileName } from "./download.js";
import initialize, { Level } from "./runtime.js";

export { Controls } from "./controls.js";
export { Screen, run } from "./screen.js";
export { Level };

/** @type {Promise<void> | undefined} */
let runtime;

/** @type {typeof import("./lamplight.d.ts").hasWebGpu} */
export async function hasWebGpu() {
  return Boolean(await navigator.gpu?.requestAdapter());
}

/**
 * @param {URL} url
 * @param {(loaded: number, total: number) => void} onProgress
 * @returns {Promise<void>}
 */
async function loadRuntime(url, onProgress) {
  const bytes = await download(url, onProgress);
  try {
    await initialize({ module_or_path: bytes });
  } catch (cause) {
    throw new Error(`${fileName(url)}: is damaged: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}

/** @type {typeof import("./lamplight.d.ts").loadLevel} */
export async function loadLevel(pack, { map, onProgress, runtimeUrl } = {}) {
  const files = [
    { loaded: 0, total: 0 },
    { loaded: 0, total: 0 },
  ];
  /** @type {(index: number) => (loaded: number, total: number) => void} */
  const progressOf = (index) => (loaded, total) => {
    files[index] = { loaded, total };
    const isKnown = files.every((file) => file.total >= file.loaded);
    onProgress?.(files[0].loaded + files[1].loaded, isKnown ? files[0].total + files[1].total : 0);
  };
  const wasm = runtimeUrl ? new URL(runtimeUrl, location.href) : new URL("./runtime_bg.wasm", import.meta.url);
  runtime ??= loadRuntime(wasm, progressOf(0)).catch((error) => {
    runtime = undefined;
    throw error;
  });
  const url = pack instanceof Uint8Array ? undefined : new URL(pack, location.href);
  const [bytes] = await Promise.all([url ? download(url, progressOf(1)) : /** @type {Uint8Array} */ (pack), runtime]);
  const level = Level.fromPack(url ? fileName(url) : "The project", bytes);
  if (map !== undefined && map !== level.file) {
    level.goTo(map);
    level.resetMoment();
  }
  return level;
}
