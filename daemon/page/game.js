// The one state of a game, which the address, the storage and the view all follow. It never changes.

import {movesAlong} from './board.js';

/** @typedef {import('./board.js').Board} Board */
/** @typedef {import('./board.js').Move} Move */

/**
 * @typedef {object} Rules
 * @property {Board} goal
 * @property {string} goalName Empty if it has none.
 * @property {string} metric `multi` if sliding part of a row is one move, or else `single`.
 */

export class Game {
  /**
   * @param {Board[]} trail The start, and the board after each move.
   * @param {Rules} rules
   * @param {Board[]} [ahead] The rest of a line that the player is looking through.
   */
  constructor(trail, {goal, goalName, metric}, ahead = []) {
    this.ahead = ahead;
    this.trail = trail;
    this.goal = goal;
    this.goalName = goalName;
    this.metric = metric;
    this.played = trail.length - 1;
    this.board = trail[this.played];
    this.won = this.played > 0 && this.board.meets(goal);
  }

  /**
   * @param {Board[]} trail
   * @param {Board[]} [ahead]
   * @returns {Game}
   */
  withTrail(trail, ahead) {
    return new Game(trail, this, ahead);
  }

  /**
   * @param {Move} move No piece moves after the win.
   * @returns {Game}
   */
  play(move) {
    return this.board.stepsOf(move).reduce((/** @type {Game} */ game, step) => game.won ? game : game.#step(step), this);
  }

  /**
   * @param {Move} step
   * @returns {Game}
   */
  #step(step) {
    const before = this.trail.at(-2);
    const goesOn = this.metric === 'multi' && !this.board.knights &&
        before?.nameOf(before.moveTo(this.board))[0] === this.board.nameOf(step);
    return this.withTrail([...this.trail.slice(0, goesOn ? -1 : undefined), this.board.after(step)]);
  }

  /**
   * @param {Board[]} trail
   * @param {string} metric
   * @returns {Game} With the moves of `trail`, as that metric counts them.
   */
  replay(trail, metric) {
    return trail.slice(1).reduce((game, board) => game.won ? game : game.play(game.board.moveTo(board)),
        new Game([trail[0]], {...this, metric}));
  }

  /** @returns {string} What follows the `#` of its address. */
  toLink() {
    const link = new URLSearchParams({board: this.trail[0].text, goal: this.goal.text});
    if (this.metric === 'multi') link.set('metric', this.metric);
    if (this.played > 0) link.set('moves', movesAlong(this.trail));
    return String(link).replaceAll('%2F', '/');
  }
}
