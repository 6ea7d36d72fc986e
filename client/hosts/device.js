/** This device as a host: Python in a worker, started when it is first wanted. */

import { isFirstLoad, showLoading } from "../offline/loading.js";
import { bundleOf, describeRelease } from "../offline/release.js";
import { ApiError, IMPOSSIBLE } from "./errors.js";

const NOT_LOADED = "The game could not be loaded. Check your connection.";
const TOO_OLD = "This browser is too old to run the game. Please update it.";

/** @type {Promise<{worker: Worker, failure: Promise<never>, solved: Promise<void>}> | undefined} */
let running;
let hasBeenAsked = false;
/** What the worker has yet to finish: the ticket of each request, and itself until it has its tables. */
const unfinished = new Set();

/** @type {WeakSet<Response>} */
const responses = new WeakSet();

/** @param {Response} response */
export const isFromDevice = (response) => responses.has(response);

/** Resolves once Python is ready. After a failure, the next call starts afresh. */
export function startDevice() {
  running ??= launch().catch((error) => {
    running = undefined;
    throw error;
  });
  return running;
}

async function launch() {
  if (!("WebAssembly" in window)) throw new ApiError(TOO_OLD, IMPOSSIBLE);
  const release = await describeRelease().catch(() => {
    throw new ApiError(NOT_LOADED, 0);
  });
  const worker = new Worker(new URL("../device/worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<never>} */
  const failure = new Promise((_, reject) => {
    const fail = (/** @type {boolean} */ isTooOld) => {
      end(worker);
      reject(isTooOld ? new ApiError(TOO_OLD, IMPOSSIBLE) : new ApiError(NOT_LOADED, 0));
    };
    worker.addEventListener("error", () => fail(false));
    worker.addEventListener("message", ({ data }) => {
      if (!data.failure) return;
      console.warn(data.failure);
      fail(data.isTooOld);
    });
  });
  /** @type {(news: string) => Promise<void>} */
  const told = (news) =>
    new Promise((resolve) =>
      worker.addEventListener("message", ({ data }) => data[news] && resolve()),
    );
  const [ready, solved] = [told("isReady"), told("isSolved")];
  worker.addEventListener("message", ({ data }) => data.progress && showLoading(data.progress));
  unfinished.add(worker);
  solved.then(() => unfinished.delete(worker));
  addEventListener("pagehide", () => leave(worker), { once: true });
  showLoading(0);
  worker.postMessage({ bundle: bundleOf(release), showsProgress: isFirstLoad() });
  await Promise.race([ready, failure]).finally(() => showLoading(null));
  return { worker, failure, solved };
}

/** @param {Worker} worker */
function end(worker) {
  worker.terminate();
  unfinished.delete(worker);
  running = undefined;
}

/**
 * A browser keeps several pages whole for its Back button, and each one's Python would hold on to
 * 150 MB. A page that comes back starts another, or starts afresh if it was waiting for this one.
 * @param {Worker} worker
 */
function leave(worker) {
  if (unfinished.size) addEventListener("pageshow", () => location.reload());
  end(worker);
}

/** Resolves when the device has its endgame tables. @param {{thenStop: boolean}} options */
export async function solveTables({ thenStop }) {
  const { worker, failure, solved } = await startDevice();
  await Promise.race([solved, failure]);
  if (thenStop && !hasBeenAsked) end(worker);
}

/**
 * Answers as `fetch` would. Aborting the signal stops the work, even in the middle of a search.
 * @param {import("./api.js").Asked} asked
 * @param {AbortSignal} signal
 * @returns {Promise<Response>}
 */
export function askDevice({ method, path, body }, signal) {
  hasBeenAsked = true;
  const { port1: port, port2 } = new MessageChannel();
  // With no type, Firefox parses it as XML at each look, and logs an error.
  const ticket = URL.createObjectURL(new Blob(["1"], { type: "text/plain" }));
  unfinished.add(ticket);
  const withdraw = () => {
    unfinished.delete(ticket);
    URL.revokeObjectURL(ticket);
    port.close();
  };
  return new Promise((resolve, reject) => {
    const pieces = new ReadableStream({
      cancel: withdraw,
      start(stream) {
        const fail = (/** @type {unknown} */ error) => {
          withdraw();
          stream.error(error);
          reject(error);
        };
        let hasBegun = false;
        port.onmessage = ({ data }) => {
          if (!data) {
            withdraw();
            return stream.close();
          }
          const [status, type, text] = data;
          if (!hasBegun && status >= 400)
            return fail(new ApiError(JSON.parse(text).message, status));
          stream.enqueue(new TextEncoder().encode(text));
          if (hasBegun) return;
          hasBegun = true;
          const response = new Response(pieces, { headers: { "Content-Type": type } });
          responses.add(response);
          resolve(response);
        };
        signal.addEventListener("abort", () => fail(signal.reason));
        startDevice()
          .then(({ worker, failure }) => {
            signal.throwIfAborted();
            worker.postMessage({ method, path, body: new Blob([body ?? ""]), ticket }, [port2]);
            return failure;
          })
          .catch(fail);
      },
    });
  });
}
