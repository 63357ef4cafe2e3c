// Downloads one file, with progress. Every error names the file.

/**
 * @param {URL} url
 * @returns {string}
 */
export function fileName(url) {
  return url.pathname.slice(url.pathname.lastIndexOf("/") + 1);
}

/**
 * @param {URL} url
 * @param {(loaded: number, total: number) => void} onProgress `total` is 0 if the server does not say it.
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function download(url, onProgress) {
  try {
    const response = await fetch(url);
    if (!response.ok || !response.body) {
      throw new Error(response.status === 404 ? "the server has no such file" : `the server answered ${response.status}`);
    }
    // The length of a compressed response is not that of the file.
    const total = response.headers.has("Content-Encoding") ? 0 : Number(response.headers.get("Content-Length"));
    let loaded = 0;
    const counter = new TransformStream({
      transform(chunk, output) {
        loaded += chunk.length;
        onProgress(loaded, total);
        output.enqueue(chunk);
      },
    });
    return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
  } catch (cause) {
    throw new Error(`${fileName(url)}: cannot be loaded: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}
