// Run by `pyodide.py`, under Node: only Pyodide's own Python can write bytecode that it will read.
// In the folder given, the modules that the game imports are compiled within both archives.

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);
const python = await loadPyodide();
const archives = ["python_stdlib.zip", "unomesa.zip"];
for (const name of archives) python.FS.writeFile(`/${name}`, readFileSync(`${folder}/${name}`));
python.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
for (const name of archives) writeFileSync(`${folder}/${name}`, python.FS.readFile(`/${name}.new`));
