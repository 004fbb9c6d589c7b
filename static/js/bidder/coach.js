// Puts questions to review.js in a worker, so that the page never stutters. The worker starts with
// the page, while there is still a network. If it fails or is too long coming, the page does the work.
import * as answers from "./review.js";
import { opponentOf } from "./rules.js";

const PATIENCE_MS = 5000;
let readyWorker = null;

/** Settles once the worker has loaded or failed to. */
export const coachStarted = new Promise((resolve) => {
  const worker = new Worker(new URL("coach-worker.js", import.meta.url), { type: "module" });
  worker.onmessage = () => resolve((readyWorker = worker));
  worker.onerror = () => resolve((readyWorker = null));
}).catch(() => null);

const waitIsOver = Promise.race([coachStarted, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);

/** The question is "hint", "review" or "expertOdds". */
export async function askCoach(question, sale) {
  // Classic's answers are too quick to be worth a wait.
  if (opponentOf(sale) === "expert") await waitIsOver;
  if (!readyWorker) return answers[question](sale);
  const { port1, port2 } = new MessageChannel();
  readyWorker.postMessage({ question, sale }, [port2]);
  const { data } = await new Promise((resolve) => (port1.onmessage = resolve));
  port1.close();
  return data;
}
