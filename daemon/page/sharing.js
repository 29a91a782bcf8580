// Takes a position or its moves out of the page.

import * as api from './api.js';
import {movesAlong} from './board.js';
import {element, labelsAlong, sayInView} from './panel.js';

/** @typedef {import('./board.js').Board} Board */
/** @typedef {import('./game.js').Game} Game */

const drawing = new api.Latest();

/**
 * A page that is not served securely has no clipboard.
 * @param {string} text
 * @returns {Promise<boolean>}
 */
async function copied(text) {
  return navigator.clipboard?.writeText(text).then(() => true, () => false) ?? false;
}

/** @param {Game} game */
export async function share(game) {
  const link = new URL(`#${game.withTrail([game.board]).toLink()}`, location.href).href;
  sayInView(`The link to this position is ${await copied(link) ? 'copied' : 'in the address bar'}.`);
}

/** @param {Board[]} trail */
export async function copyMoves(trail) {
  if (await copied(labelsAlong(trail).join(' '))) return sayInView(`${trail.length - 1} moves are copied.`);
  getSelection()?.selectAllChildren(element('moves'));
  sayInView('The moves are selected, for you to copy.');
}

/**
 * @param {Board[]} trail
 * @param {Game} game
 */
export function download(trail, {goal, metric}) {
  drawing.run(async (signal) => {
    const areNumbered = new Set(goal.cells).size === goal.cells.length && !/[A-Z]/.test(goal.text);
    const moves = areNumbered ? labelsAlong(trail, false).join(' ') : movesAlong(trail);
    const request = {board: trail[0].text, goal: goal.text, metric, moves, notation: areNumbered ? 'numbers' : 'blank'};
    const {svg} = await api.call('draw', request, signal);
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([svg], {type: 'image/svg+xml'}));
    link.download = trail.length > 1 ? 'solution.svg' : 'board.svg';
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }, (cause) => sayInView(`That cannot be drawn: ${cause}.`, 'error'));
}
