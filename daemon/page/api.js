// Calls the daemon's JSON endpoints. A call is tried until it is answered, refused or aborted.

/**
 * @typedef {object} Answer
 * @property {string} outcome
 * @property {number} [distance]
 * @property {number} [lowerBound]
 * @property {number} [upperBound]
 * @property {string} [moves]
 * @property {string} [foundMoves]
 * @property {string} [detail]
 * @property {string[]} [remedies]
 * @property {{goal: string}} source
 * @property {{stepDistances?: number[]}} [credit]
 */

const PATIENCE_SECONDS = 3;
const SLOW_SECONDS = 1;
const LONGEST_PAUSE_SECONDS = 2;

/** The daemon understood the call, and trying again would not help. */
export class Refusal extends Error {}

/** @type {Map<object, string>} What each call that is held up has to say. */
const delays = new Map();
/** @type {(text: string) => void} */
let showDelay = () => {};

/** @param {(text: string) => void} show Gets the empty text once no call is held up. */
export function onDelay(show) {
  showDelay = show;
}

/**
 * @param {object} request
 * @param {string} [text]
 */
function setDelay(request, text) {
  if (text) delays.set(request, text); else delays.delete(request);
  showDelay([...delays.values()].at(-1) ?? '');
}

/**
 * @param {string} method
 * @param {object} request
 * @param {AbortSignal} signal
 * @param {number} [seconds] How long the daemon may search, if that is expected to be a while.
 * @returns {Promise<any>}
 */
export async function call(method, request, signal, seconds = 0) {
  const body = JSON.stringify(
      method === 'draw' ? request : {timeLimit: `${seconds || PATIENCE_SECONDS}s`, ...request});
  const slow = setTimeout(() => delays.has(request) || setDelay(request, 'Waiting for the server…'),
      1000 * (seconds + SLOW_SECONDS));
  try {
    for (let pause = 0.25; ; pause = Math.min(2 * pause, LONGEST_PAUSE_SECONDS)) {
      const attempt = new AbortController();
      const abort = () => attempt.abort();
      const timeout = setTimeout(abort, 1000 * ((seconds || PATIENCE_SECONDS) + 2));
      signal.throwIfAborted();
      signal.addEventListener('abort', abort);
      const response = await fetch(`v1/${method}`, {method: 'POST', body, signal: attempt.signal})
          .catch(() => undefined);
      // A proxy words its own errors, and not as JSON.
      const reply = await response?.json().catch(() => undefined);
      clearTimeout(timeout);
      signal.removeEventListener('abort', abort);
      signal.throwIfAborted();
      if (response?.ok && reply) return reply;
      if (reply?.message && response && response.status < 429) throw new Refusal(reply.message.replace(/; a table .*/, ''));
      const cause = attempt.signal.aborted ? 'is not answering' :
          response ? `is unavailable (error ${response.status})` : 'cannot be reached';
      setDelay(request, `The server ${cause}. Trying again…`);
      await new Promise((resume) => setTimeout(resume, 1000 * pause));
    }
  } finally {
    clearTimeout(slow);
    setDelay(request);
  }
}

/**
 * Has the daemon read a board and a goal in any spelling.
 * @param {string} board
 * @param {string} goal
 * @param {AbortSignal} signal
 * @returns {Promise<{goal: string, solvable: boolean}>} The goal in the daemon's own spelling.
 */
export async function readGoal(board, goal, signal) {
  /** @type {Answer} */
  const answer = await call('solve', {board, goal, maxMoves: 0}, signal);
  if (answer.outcome !== 'OUTCOME_INVALID') {
    return {goal: answer.source.goal, solvable: answer.outcome !== 'OUTCOME_UNSOLVABLE'};
  }
  throw new Refusal(answer.remedies?.includes('REMEDY_GIVE_SIZE') ?
      'its tiles do not make a square, so put each row on a line of its own' : answer.detail);
}

/**
 * @param {string} board
 * @param {AbortSignal} signal
 * @returns {Promise<string>} An answer names its goal, so a board that is its own comes back rewritten.
 */
export async function readBoard(board, signal) {
  return (await readGoal(board, board, signal)).goal;
}

/** Runs one task at a time: a new one aborts the last. */
export class Latest {
  #controller = new AbortController();

  /**
   * @param {(signal: AbortSignal) => Promise<unknown>} task
   * @param {(cause: string) => void} [onRefusal]
   */
  run(task, onRefusal) {
    this.#controller.abort();
    const {signal} = this.#controller = new AbortController();
    task(signal).catch((error) => {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      onRefusal?.(error.message);
    });
  }
}
