// Shows a game, and what is known of it. It keeps no state of its own.

import {puzzleOf} from './games.js';
import {isProved} from './plans.js';
import {BoardView} from './view.js';

/** @typedef {import('./board.js').Board} Board */
/** @typedef {import('./game.js').Game} Game */
/** @typedef {import('./plans.js').Plan} Plan */

/**
 * @param {string} id
 * @returns {HTMLInputElement}
 */
export function element(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * Screen readers would announce an unchanged text again.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/**
 * @param {string} text
 * @param {string} [kind]
 */
export function say(text, kind = '') {
  write('message', text);
  element('message').className = kind;
}

/**
 * The same, for a control that may be a screen away from the message.
 * @param {string} text
 * @param {string} [kind]
 */
export function sayInView(text, kind) {
  say(text, kind);
  element('message').scrollIntoView({block: 'nearest'});
}

/**
 * @param {Board[]} trail
 * @param {boolean} [byDirection] Default: as the player chose.
 * @returns {string[]} Its moves.
 */
export function labelsAlong(trail, byDirection = element('naming').value === 'direction') {
  return trail.slice(1).map((board, i) => trail[i].labelOf(trail[i].moveTo(board), byDirection));
}

/**
 * @param {Game} game
 * @param {Plan} [plan]
 * @returns {Board[]} The boards so far, and those to come.
 */
export function wholeLine(game, plan) {
  return [...game.trail, ...(game.ahead.length ? game.ahead : plan?.trail.slice(1) ?? [])];
}

export class Panel {
  /** @param {(cell: number) => void} onPick */
  constructor(onPick) {
    this.board = new BoardView(element('board'), onPick);
    this.goal = new BoardView(element('goal-board'));
  }

  /** @param {Game} game The menus follow it. */
  showMenus({trail: [board], goal, goalName, metric}) {
    element('puzzle').value = puzzleOf(board);
    // A size that the menu lacks selects nothing, and the empty value has an entry.
    element('puzzle').value ||= '';
    element('goal').value = goalName;
    element('metric').value = metric;
    for (const id of ['goal', 'naming', 'metric']) element(id).disabled = board.knights;
    element('difficulty').disabled = board.knights && !['knights', ''].includes(puzzleOf(board));
    element('help-tiles').hidden = board.knights;
    element('help-knights').hidden = !board.knights;
    element('goal-zoom').setAttribute('aria-label', `Enlarge the goal: ${goal.text}`);
    this.goal.show([goal], goal);
  }

  /**
   * @param {Game} game
   * @param {Plan | undefined} plan
   * @param {{hinted: boolean, picked?: number, watching: boolean, lost: number[]}} marks
   */
  show(game, plan, {hinted, picked, watching, lost}) {
    const next = hinted ? plan?.trail[1] : undefined;
    this.board.show(game.trail, game.goal, next && game.board.moveTo(next), picked);
    element('board').classList.toggle('solved', game.won);
    showCounts(game, plan);
    // A disabled button would drop the keyboard's focus.
    element('undo').setAttribute('aria-disabled', String(game.played === 0));
    for (const id of ['hint', 'step', 'watch']) {
      element(id).setAttribute('aria-disabled', String(Boolean(plan && plan.trail.length <= 1)));
    }
    write('watch', watching ? 'Pause' : 'Watch');
    if (element('solution').hasAttribute('open')) showMoves(game, plan, lost);
  }
}

/**
 * @param {Game} game
 * @param {Plan} [plan]
 */
function showCounts(game, plan) {
  const moves = (plan?.trail.length ?? 0) - 1;
  const toGo = moves === 1 ? 'move to go' : 'moves to go';
  const [count, proof, spoken] =
      !plan ? ['…', toGo, ''] :
      moves < 0 ? ['–', 'no way to the goal', ''] :
      isProved(plan) ? [`${moves}`, toGo, `${moves} ${toGo}.`] :
      [`≤ ${moves}`, `not proved; at least ${plan.least}`, `At most ${moves} to go, not proved.`];
  write('remaining', count);
  write('proof', proof);
  write('played', String(game.played));
  element('remaining').setAttribute('aria-busy', String(!plan || (!isProved(plan) && plan.tries === 0)));
  const before = game.trail.at(-2);
  const moved = before ? `Moved ${before.describeMove(before.moveTo(game.board))}. ` : `The board is ${game.board.text}. `;
  if (element('remaining').getAttribute('aria-busy') === 'false') write('spoken', moved + spoken);
}

/**
 * @param {Game} game
 * @param {Plan | undefined} plan
 * @param {number[]} lost
 */
function showMoves(game, plan, lost) {
  const items = labelsAlong(wholeLine(game, plan)).map((label, i) => {
    const item = document.createElement('li');
    item.textContent = label;
    item.className = lost.includes(i + 1) ? 'lost' : i < game.played ? 'played' : '';
    if (i === game.played) item.setAttribute('aria-current', 'step');
    return item;
  });
  const list = element('moves');
  list.replaceChildren(...items);
  list.scrollTop = (items[game.played]?.offsetTop ?? list.scrollHeight) - list.clientHeight / 2;
  element('slider').max = String(items.length);
  element('slider').value = String(game.played);
  element('slider').setAttribute('aria-valuetext', `${game.played} of ${items.length} moves`);
}
