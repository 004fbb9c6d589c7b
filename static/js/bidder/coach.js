// Puts questions to review.js in a worker, so that the page never stutters. The worker starts with
// the page, while there is still a network; until it is ready the page does the work itself.
import * as answers from "./review.js";

let readyWorker = null;

/** Settles once the worker has loaded or failed to. */
export const coachStarted = new Promise((resolve) => {
  const worker = new Worker(new URL("coach-worker.js", import.meta.url), { type: "module" });
  worker.onmessage = () => resolve((readyWorker = worker));
  worker.onerror = () => resolve((readyWorker = null));
}).catch(() => null);

/** The question is "hint" or "review". */
export async function askCoach(question, sale) {
  if (!readyWorker) return answers[question](sale);
  const { port1, port2 } = new MessageChannel();
  readyWorker.postMessage({ question, sale }, [port2]);
  const { data } = await new Promise((resolve) => (port1.onmessage = resolve));
  port1.close();
  return data;
}
