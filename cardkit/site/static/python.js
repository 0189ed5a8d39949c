// Starts Pyodide in the kernel's worker, where JupyterLite loads this in place of Pyodide's own module.
// Left alone, Pyodide gives no progress, waits for ever if a download is refused, and needs the
// web host to know the types of .mjs and .wasm files.

/** @typedef {{url: string, bytes: number}} Download */

class LoadingError extends Error {
  /** @type {(cause: string, url: string, note?: string) => LoadingError} */
  static of = (cause, url, note = "") => new LoadingError(fileName(url) + note, { cause });
}

/** @param {string} url */
const fileName = (url) => new URL(url).pathname.replace(/.*\//, "");

/**
 * A filter may answer with a page of its own and call that success, so the size is checked.
 * @param {Download} wanted
 * @param {(bytes: number) => void} count
 */
async function download({ url, bytes }, count) {
  const pieces = [];
  try {
    const reply = await fetch(url);
    if (!reply.ok || !reply.body) throw LoadingError.of("refused", url, ` (error ${reply.status})`);
    const reader = reply.body.getReader();
    for (let read; !(read = await reader.read()).done; count(read.value.length)) pieces.push(read.value);
  } catch (error) {
    throw error instanceof LoadingError ? error : LoadingError.of("network", url);
  }
  const whole = new Blob(pieces);
  if (whole.size !== bytes) throw LoadingError.of("replaced", url);
  return whole;
}

/** @typedef {{downloads: Download[], loaderUrl: string, runtimeUrl: string, libraries: string}} Options */

/** @type {Promise<unknown>} */
let python;

/** @type {(options: Options, page: MessagePort) => void} */
export function startPython(options, page) {
  python = load(options, page);
}

/** What JupyterLite calls. */
export const loadPyodide = () => python;

/** @type {(options: Options, page: MessagePort) => Promise<unknown>} */
async function load({ downloads, loaderUrl, runtimeUrl, libraries, ...options }, page) {
  const total = downloads.reduce((sum, each) => sum + each.bytes, 0);
  let arrived = 0;
  const count = (/** @type {number} */ bytes) => page.postMessage({ share: (arrived += bytes) / total });
  const files = new Map(downloads.map((each) => [fileName(each.url), download(each, count)]));

  // Jupyter's packages are imported from their archive, which is quicker than unpacking it.
  const env = { PYTHONPATH: `/${libraries}` };
  /** @param {any} disk */
  const fsInit = async (disk) =>
    disk.writeFile(env.PYTHONPATH, new Uint8Array((await (await files.get(libraries))?.arrayBuffer()) ?? []));

  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  try {
    return await new Promise((resolve, reject) => {
      Promise.all(files.values()).catch(reject);
      globalThis.fetch = async (url, init) => {
        const file = await files.get(fileName(String(url)));
        return file ? new Response(file, { headers: { "Content-Type": "application/wasm" } }) : fetch(url, init);
      };
      WebAssembly.instantiateStreaming = (...given) => {
        const instance = instantiateStreaming(...given);
        instance.catch(reject);
        return instance;
      };
      Promise.all([import(loaderUrl), import(runtimeUrl)])
        .then(([loader, runtime]) => loader.loadPyodide({ ...options, env, fsInit, createPyodideModule: runtime.default }))
        .then(resolve, reject);
    });
  } catch (error) {
    const known = error instanceof LoadingError;
    page.postMessage({ cause: known ? error.cause : "other", detail: known ? error.message : String(error) });
    throw error;
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
    files.clear();
  }
}
