// What is known of the way to the goal from each board of a game, and the search for more.

import * as api from './api.js';
import {movesAlong} from './board.js';

/** @typedef {import('./board.js').Board} Board */
/** @typedef {import('./game.js').Game} Game */

/**
 * @typedef {object} Plan
 * @property {Board[]} trail From the board to the goal; empty if there is no way.
 * @property {number} least The fewest moves that there can be.
 * @property {number} tries How many of TRIES it has had.
 */

// The first answers at once on any board. The rest look for fewer moves, and the last for a proof.
const TRIES = [
  {request: {effort: 1}, seconds: 0, mostCells: Infinity},
  {request: {effort: 4}, seconds: 3, mostCells: Infinity},
  {request: {effort: 7}, seconds: 6, mostCells: Infinity},
  {request: {}, seconds: 6, mostCells: 25},
];

/**
 * @param {Plan} plan
 * @returns {boolean}
 */
export function isProved(plan) {
  return plan.least >= plan.trail.length - 1;
}

/**
 * @param {Game} game
 * @returns {string}
 */
function rulesOf({goal, metric}) {
  return `${metric} ${goal.text}`;
}

export class Plans {
  /** @type {Map<string, Plan>} By board, for one goal and metric. */
  #known = new Map();
  #rules = '';
  #search = new api.Latest();

  /**
   * @param {Game} game
   * @returns {Plan | undefined}
   */
  of(game) {
    return rulesOf(game) === this.#rules ? this.#known.get(game.board.text) : undefined;
  }

  /**
   * Carries what is known along the game's moves, and searches from its board.
   * @param {Game} game
   * @param {() => void} onNews
   * @param {(cause: string) => void} onRefusal
   */
  follow(game, onNews, onRefusal) {
    if (rulesOf(game) !== this.#rules) {
      this.#rules = rulesOf(game);
      this.#known = new Map();
    }
    if (game.board.meets(game.goal)) this.#learn(game.board, {trail: [game.board], least: 0, tries: 0});
    game.trail.slice(1).forEach((board, i) => this.#carry(game.trail[i], board, game));
    this.#search.run(async (signal) => {
      for (let plan = this.of(game); !plan || !isProved(plan); plan = this.of(game)) {
        const tries = plan?.tries ?? 0;
        if (game.board.cells.length > (TRIES[tries]?.mostCells ?? 0)) return;
        const {request, seconds} = TRIES[tries];
        const problem = {board: game.board.text, goal: game.goal.text, metric: game.metric};
        const knownMoves = plan && movesAlong(plan.trail);
        /** @type {api.Answer} */
        const answer = await api.call('solve', {...problem, knownMoves, ...request}, signal, seconds);
        const trail = game.board.along(answer.moves ?? answer.foundMoves ?? '');
        const solvable = answer.outcome !== 'OUTCOME_UNSOLVABLE';
        if (solvable && trail.length === 1) throw new api.Refusal('no way was found in time');
        this.#learn(game.board, {
          trail: solvable ? trail : [],
          least: answer.distance ?? answer.lowerBound ?? 0,
          tries: tries + 1,
        });
        onNews();
      }
    }, (cause) => this.of(game) || onRefusal(cause));
  }

  /**
   * A move leaves the rest of a plan, or else can be taken back.
   * @param {Board} from
   * @param {Board} to
   * @param {Game} game
   */
  #carry(from, to, game) {
    const plan = this.#known.get(from.text);
    if (!plan) return;
    const follows = plan.trail[1]?.text === to.text;
    // One slide undoes a move along the plan's first line, and makes that first move too.
    const isInLine = game.metric === 'multi' && !to.knights && plan.trail.length > 1 &&
        to.movesFrom(plan.trail[1].holes[0]).length > 0;
    const trail = follows || plan.trail.length === 0 ? plan.trail.slice(1) : [to, ...plan.trail.slice(isInLine ? 1 : 0)];
    const known = this.#known.get(to.text);
    if (known && known.trail.length <= trail.length && known.least >= plan.least - 1) return;
    this.#learn(to, {
      trail,
      least: Math.max(plan.least - 1, 0),
      tries: follows ? Math.min(plan.tries, 1) : 0,
    });
  }

  /**
   * @param {Board} board
   * @param {Plan} plan
   */
  #learn(board, plan) {
    const known = this.#known.get(board.text) ?? plan;
    this.#known.set(board.text, {
      trail: plan.trail.length < known.trail.length ? plan.trail : known.trail,
      least: Math.max(plan.least, known.least),
      tries: Math.max(plan.tries, known.tries),
    });
  }
}
