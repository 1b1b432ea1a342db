// Hands the page's messages to `site/host.py`.

import { failAs, startInterpreter } from "./interpreter.js";
import { openRows } from "./rows.js";

const IDLE_MS = 60_000; // after which the other worker gives its memory back

/** @param {object} news */
const report = (news) => postMessage(JSON.stringify(news));

/** @type {Worker | undefined} */
let studyWorker;
let idle = 0;
/** @type {Promise<unknown>} */
let studies = Promise.resolve();

/** Long jobs take turns in a worker of their own, so that no move waits. @param {string} job */
function elsewhere(job) {
  const study = () =>
    new Promise((resolve, reject) => {
      clearTimeout(idle);
      studyWorker ??= new Worker(new URL("study.js", import.meta.url), { type: "module" });
      studyWorker.onmessage = ({ data }) => (data ? resolve(data) : reject(new Error("no Python")));
      studyWorker.onerror = () => reject(new Error("no worker"));
      studyWorker.postMessage(job);
    }).then(
      (answer) => {
        idle = setTimeout(dismiss, IDLE_MS);
        return answer;
      },
      (error) => {
        dismiss();
        throw error;
      },
    );
  studies = studies.then(study, study);
  return studies;
}

function dismiss() {
  studyWorker?.terminate();
  studyWorker = undefined;
}

async function start() {
  const { python, module } = await startInterpreter((progress) => report({ progress }));
  const tabs = new BroadcastChannel("unomesa");
  const rows = await openRows((code) => tabs.postMessage(code)).catch(failAs("no_storage"));
  const host = module.DeviceHost(rows, postMessage.bind(self), elsewhere);
  host.keep_time().catch(console.error);
  tabs.onmessage = ({ data: code }) => host.hear(JSON.stringify({ kind: "stored", code }));
  return { host, python };
}

const started = start();
started.then(
  () => report({ ready: true }),
  (error) => {
    console.warn(error);
    report({ failed: typeof error === "string" ? error : "too_old" });
  },
);

self.onmessage = async ({ data: [text, file] }) => {
  const { host, python } = await started.catch(() => new Promise(() => {}));
  await (file ? host.hear(text, python.toPy(new Uint8Array(file))) : host.hear(text));
};
