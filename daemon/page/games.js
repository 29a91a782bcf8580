// The ways that a game begins. Only the daemon reads boards and knows the named goals.

import * as api from './api.js';
import {Board} from './board.js';
import {Game} from './game.js';

const GOAL_NAMES = ['standard', 'blank-first', 'spiral'];

/** @type {Record<string, number[]>} The least distance of each difficulty. Past the last, any board. */
const DIFFICULTIES = {
  '2x3': [4, 8, 13, 18],
  '2x4': [5, 12, 20, 30],
  '3x3': [5, 12, 20, 27],
  '3x4': [6, 14, 24, 36],
  '4x4': [6, 16, 30, 42],
  'knights': [3, 8, 14, 24],
};
const LARGER = [6, 16, 28];

/** @type {Record<string, string>} Each is won by exchanging the colours. */
const CLASSICS = {
  'guarini': '0*0/***/1*1',
  'six-knights': '111/***/***/000',
  'eleventh-hour': '1---/***0/10*-/**--',
};

/**
 * @param {Board} board
 * @returns {string} Its puzzle's value in the menu, if it is there.
 */
export function puzzleOf(board) {
  if (!board.knights) return `${board.rows}x${board.columns}`;
  return hasStandardGoal(board) ? 'knights' : Object.keys(CLASSICS).find((name) => CLASSICS[name] === board.text) ?? '';
}

/**
 * @param {Board} board
 * @returns {boolean}
 */
function hasStandardGoal(board) {
  return !board.knights || (board.rows === 5 && board.columns === 5 && board.holes.length === 1 && !board.cells.includes('-'));
}

/**
 * @typedef {object} Choice What the menus say.
 * @property {string} goal A name, or a board in any spelling.
 * @property {string} metric
 */

/**
 * @param {string} puzzle
 * @param {number} difficulty In single slides, however the player counts.
 * @param {Choice} choice
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export async function shuffled(puzzle, difficulty, choice, signal) {
  if (puzzle in CLASSICS) return towards(new Board(CLASSICS[puzzle]), {...choice, goal: 'swap'}, signal);
  const goal = (puzzle !== 'knights' && choice.goal) || 'standard';
  const least = (DIFFICULTIES[puzzle] ?? LARGER)[difficulty];
  const range = least ? {minDistance: least, maxDistance: least + 3} : {};
  const reply = await api.call('generate', {puzzle, goal, timeLimit: '2s', ...range}, signal);
  return new Game([new Board(reply.boards.trim())], {goal: new Board(reply.goal), goalName: goal, metric: choice.metric});
}

/**
 * @param {Board} board
 * @param {Choice} choice
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export async function towards(board, {goal, metric}, signal) {
  const read = async (/** @type {string} */ text) => (await api.readGoal(board.text, text, signal)).goal;
  const text = await read(goal);
  const named = (/** @type {string} */ goalName) => new Game([board], {goal: new Board(text), goalName, metric});
  for (const name of GOAL_NAMES.includes(goal) ? [goal] : namesFor(board)) {
    if (name === goal || await read(name) === text) return named(name);
  }
  return named('');
}

/**
 * @param {string} text
 * @param {Choice} choice
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export async function pasted(text, {goal, metric}, signal) {
  const board = new Board(await api.readBoard(text, signal));
  // A 5x5 that lacks the standard goal is likelier to be mistyped.
  const usual = board.knights && board.cells.length !== 25 ? 'swap' : 'standard';
  return towards(board, {goal: namesFor(board).includes(goal) ? goal : usual, metric}, signal);
}

/**
 * @param {string} link
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export async function linked(link, signal) {
  const parts = new URLSearchParams(link);
  if (!parts.get('board')) throw new api.Refusal('it has no board');
  const board = new Board(await api.readBoard(parts.get('board') ?? '', signal));
  const metric = parts.get('metric') === 'multi' ? 'multi' : 'single';
  const game = await towards(board, {goal: parts.get('goal') || 'standard', metric}, signal);
  return game.replay(board.along(parts.get('moves') ?? ''), metric);
}

/**
 * For a board that cannot reach its goal: the named goals that it can, or else the same goal with
 * its last two tiles swapped.
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<string[]>}
 */
export async function goalsThatFit({board, goal}, signal) {
  const [first, second] = [...goal.cells.keys()].filter((cell) => goal.hasPiece(cell)).slice(-2);
  const swapped = second === undefined || goal.knights ? [] : [goal.swapped(first, second).text];
  const fitting = [];
  for (const choice of [...namesFor(board), ...swapped]) {
    if (fitting.length > 0 && swapped.includes(choice)) break;
    if ((await api.readGoal(board.text, choice, signal)).solvable) fitting.push(choice);
  }
  return fitting;
}

/**
 * @param {Board} board
 * @returns {string[]}
 */
function namesFor(board) {
  const areNumbered = board.cells.every((_, tile) => board.cells.includes(String(tile)));
  return board.knights && hasStandardGoal(board) ? ['standard'] : areNumbered ? GOAL_NAMES : [];
}
