// A second Python, for replays and reviews of long records. `worker.js` starts it.

import { startInterpreter } from "./interpreter.js";

const started = startInterpreter(() => {});

self.onmessage = ({ data: job }) =>
  started
    .then(({ module }) => postMessage(module.study(job)))
    .catch((error) => {
      console.warn(error);
      postMessage(null);
    });
