// node precompile.mjs PYODIDE_FOLDER ARCHIVE...   Compiles each archive in place.
// Bytecode suits only the Python that wrote it, so this is done by the one that will read it.

import { readFileSync, writeFileSync } from "node:fs";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const [folder, ...archives] = argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
// Left to guess its own folder, Pyodide misreads a path that has parentheses.
const python = await loadPyodide({ indexURL: `${folder}/` });
python.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
const precompile = python.globals.get("precompile");
for (const archive of archives) {
  const sources = python.toPy(new Uint8Array(readFileSync(archive)));
  writeFileSync(archive, precompile(sources).toJs());
}
