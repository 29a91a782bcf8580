// What to tell a player who has won, or cannot.

import * as api from './api.js';
import {movesAlong} from './board.js';

/** @typedef {import('./game.js').Game} Game */

/**
 * @param {Game} game It is won.
 * @param {import('./plans.js').Plan | undefined} plan From its start.
 * @param {AbortSignal} signal
 * @returns {Promise<{text: string, lost: number[]}>} `lost` has the moves that led no closer, from 1.
 */
export async function review({trail, goal, metric, played}, plan, signal) {
  const optimal = {text: `Solved in ${played}: none shorter exists.`, lost: []};
  if (plan?.least === played) return optimal;
  // Past 4x4, most proofs would only use up the time.
  const work = goal.cells.length > 16 ? {effort: 1} : {};
  /** @type {api.Answer} */
  const answer = await api.call(
      'check', {board: trail[0].text, goal: goal.text, metric, moves: movesAlong(trail), steps: true, ...work}, signal, 3);
  if (answer.distance === played) return optimal;
  // A distance that is not proved is negative.
  const distances = [answer.distance ?? -1, ...answer.credit?.stepDistances ?? []];
  const lost = [...distances.keys()].filter((i) => distances[i - 1] >= 0 && distances[i] >= distances[i - 1]);
  const least = Math.max(answer.distance ?? answer.lowerBound ?? 0, plan?.least ?? 0);
  const most = Math.min(answer.distance ?? answer.upperBound ?? played, plan ? plan.trail.length - 1 : played);
  const shortest = least === most ? least : `from ${least} to ${most}`;
  const listed = lost.slice(0, 8).join(', ') + (lost.length > 8 ? ` and ${lost.length - 8} more` : '');
  const where = lost.length ? ` You lost ground on move${lost.length > 1 ? 's' : ''} ${listed}.` : '';
  return {text: `Solved in ${played}: the shortest takes ${shortest}.${where}`, lost};
}

/**
 * @param {Game} game
 * @returns {string}
 */
export function whyUnsolvable({board}) {
  const cause = board.knights ? 'it has other knights, or they cannot get past each other' :
      Math.min(board.rows, board.columns) === 1 ? 'tiles in a single line cannot pass each other' :
      'two tiles would have to trade places, which sliding cannot do';
  return `No moves reach this goal: ${cause}.`;
}
