// Joins the controls, the game and the daemon. Every change goes through `setGame`.

import * as api from './api.js';
import {setUpControls} from './controls.js';
import {setUpEntry, showFault} from './entry.js';
import * as games from './games.js';
import {Panel, element, say, sayInView, wholeLine, write} from './panel.js';
import {Plans, isProved} from './plans.js';
import * as saving from './saving.js';
import {copyMoves, download, share} from './sharing.js';
import {review, whyUnsolvable} from './verdicts.js';

/** @typedef {import('./game.js').Game} Game */

const panel = new Panel(pick);
const plans = new Plans();
const beginning = new api.Latest();
const judging = new api.Latest();

/** @type {Game | undefined} There is none while an address is being opened. */
let game;
/** @type {((signal: AbortSignal) => Promise<Game>) | undefined} What makes the game that is on its way. */
let coming;
let hinted = false;
/** @type {number | undefined} A knight that waits for the player to choose among its jumps. */
let picked;
/** @type {number[]} The moves of a won game that led away from the goal. */
let lost = [];
/** @type {number | undefined} The timer that plays the solution. */
let watching;
/** @type {(() => void)[]} What the player asked for before there was a plan. */
let wishes = [];

function render() {
  if (game) panel.show(game, plans.of(game), {hinted, picked, watching: watching !== undefined, lost});
}

/**
 * @param {Game} next
 * @param {boolean} [isNewGame]
 */
function setGame(next, isNewGame = false) {
  game = next;
  hinted = false;
  picked = undefined;
  if (next.ahead.length === 0) lost = [];
  say('');
  saving.save(next.toLink(), isNewGame);
  plans.follow(next, onNews, (cause) => say(`There is no help for this board: ${cause}.`, 'error'));
  judge(next);
  render();
}

function onNews() {
  if (game && plans.of(game)?.trail.length === 0) judge(game);
  render();
  if (hinted) hint();
  for (const wish of wishes.splice(0)) wish();
}

/** @param {Game} judged */
function judge(judged) {
  element('offers').replaceChildren();
  judging.run(async (signal) => {
    if (judged.won) {
      stopWatching();
      say(`Solved in ${judged.played}.`, 'success');
      const verdict = await review(judged, plans.of(judged.withTrail([judged.trail[0]])), signal);
      lost = verdict.lost;
      if (lost.length > 0) element('solution').setAttribute('open', '');
      say(verdict.text, 'success');
      render();
    } else if (judged.board.meets(judged.goal)) {
      say('This is the goal.', 'success');
    } else if (plans.of(judged)?.trail.length === 0) {
      say(whyUnsolvable(judged), 'error');
      element('offers').replaceChildren(...(await games.goalsThatFit(judged, signal)).map(offer));
    }
  });
}

/**
 * @param {string} goal
 * @returns {HTMLElement}
 */
function offer(goal) {
  const button = document.createElement('button');
  button.textContent = /\d/.test(goal) ? 'Swap the goal’s last two tiles' : `Use the ${goal} goal`;
  button.onclick = () => {
    changeGoal(goal);
    element('board').focus();
  };
  return button;
}

/**
 * @param {(signal: AbortSignal) => Promise<Game>} make
 * @param {{isNewGame?: boolean, then?: () => void, onRefusal?: (cause: string) => void}} [how]
 */
function begin(make, how) {
  const {isNewGame = true, then, onRefusal} = how ?? {};
  coming = make;
  beginning.run(async (signal) => {
    const next = await make(signal);
    coming = undefined;
    stopWatching();
    wishes = [];
    showFault('');
    panel.showMenus(next);
    setGame(next, isNewGame);
    then?.();
  }, (cause) => {
    coming = undefined;
    if (game) panel.showMenus(game);
    if (onRefusal) onRefusal(cause); else sayInView(`That game could not be started: ${cause}.`, 'error');
  });
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
function shuffled(signal) {
  const puzzle = element('puzzle').value || '3x3';
  return games.shuffled(puzzle, Number(element('difficulty').value), chosen(), signal);
}

/**
 * @param {string} [goal]
 * @returns {import('./games.js').Choice}
 */
function chosen(goal = element('goal').value) {
  return {goal, metric: element('metric').value};
}

/** @param {string} goal */
function changeGoal(goal) {
  const [make, board] = [coming, game?.board];
  if (make && make !== shuffled) {
    begin(async (signal) => games.towards((await make(signal)).board, chosen(goal), signal));
  } else {
    begin(board && !make ? (signal) => games.towards(board, chosen(goal), signal) : shuffled);
  }
}

function changeMetric() {
  stopWatching();
  if (coming) begin(coming); else if (game) setGame(game.replay(game.trail, element('metric').value));
}

function showBoard() {
  element('play').scrollIntoView({block: 'nearest'});
}

function openAddress() {
  /** @type {(signal: AbortSignal) => Promise<Game>} */
  const lastOrNew = (signal) => games.linked(saving.stored(), signal).catch(() => shuffled(signal));
  const link = saving.addressed();
  // A move would write the old game over the address.
  stopWatching();
  game = undefined;
  begin(link ? (signal) => games.linked(link, signal) : lastOrNew, {
    isNewGame: false,
    onRefusal: link ? (cause) => begin((signal) => games.linked(link.split('&')[0], signal).catch(() => lastOrNew(signal)), {
      isNewGame: false,
      then: () => say(`That link is cut short or damaged (${cause}), so this may not be its game.`, 'error'),
    }) : undefined,
  });
}

/** @param {import('./board.js').Move} [move] */
function playerMoves(move) {
  stopWatching();
  wishes = [];
  if (game && !game.won && move) setGame(game.play(move));
}

/** @param {number} cell A piece, or where the picked knight is to land. */
function pick(cell) {
  if (!game || game.won) return;
  const {board} = game;
  const isLanding = picked !== undefined && !board.hasPiece(cell);
  const moves = isLanding ? board.movesFrom(Number(picked)).filter(({to}) => to === cell) : board.movesFrom(cell);
  picked = moves.length > 1 && picked !== cell ? cell : undefined;
  playerMoves(moves.length === 1 ? moves[0] : undefined);
  if (moves.length > 1) say(picked === undefined ? '' : `Now choose where ${board.describe(cell)} lands.`);
}

/** @param {number} played How many moves of the whole line to have made. It stays as it is. */
function slideTo(played) {
  stopWatching();
  const line = game ? wholeLine(game, plans.of(game)) : [];
  if (game && played < line.length) setGame(game.withTrail(line.slice(0, played + 1), line.slice(played + 1)));
}

function undo() {
  stopWatching();
  if (game?.played) setGame(game.withTrail(game.trail.slice(0, -1)));
}

function hint() {
  const next = game && plans.of(game)?.trail[1];
  if (!game || !next) return;
  hinted = true;
  say(`Move ${game.board.describeMove(game.board.moveTo(next))}.`);
  render();
}

function step() {
  const next = game && plans.of(game)?.trail[1];
  if (game && next) setGame(game.play(game.board.moveTo(next)));
}

function stopWatching() {
  clearTimeout(watching);
  watching = undefined;
  render();
}

function watch() {
  if (!game || !plans.of(game)?.trail[1]) return stopWatching();
  watching = setTimeout(watch, Number(element('speed').value));
  step();
}

/**
 * @param {() => void} wish
 * @returns {() => void} It waits until the daemon has had its say on the board.
 */
function withPlan(wish) {
  return () => {
    const plan = game && plans.of(game);
    if (plan && (isProved(plan) || plan.tries > 0)) wish(); else wishes.push(withPlan(wish));
  };
}

/**
 * @param {number[]} way That a tile is pushed, or the choice of knight is moved.
 * @param {boolean} bySwipe
 */
function push([down, right], bySwipe) {
  if (game?.board.knights) return bySwipe ? undefined : panel.board.moveFocus([down, right]);
  playerMoves(game?.board.moveNamed(down ? (down > 0 ? 'u' : 'd') : (right > 0 ? 'l' : 'r')));
}

/**
 * @param {Game} shown
 * @returns {import('./board.js').Board[]} The way from here, or the one that was taken.
 */
function solutionOf(shown) {
  return shown.won ? shown.trail : [shown.board, ...plans.of(shown)?.trail.slice(1) ?? []];
}

setUpControls({
  undo,
  hint: withPlan(hint),
  step: withPlan(() => {
    stopWatching();
    step();
  }),
  watch: withPlan(() => watching === undefined ? watch() : stopWatching()),
}, push);
setUpEntry((text) => begin((signal) => games.pasted(text, chosen(), signal), {
  onRefusal: showFault,
  then: () => {
    element('solution').setAttribute('open', '');
    element('board').focus({preventScroll: true});
    showBoard();
  },
}));
element('shuffle').onclick = element('puzzle').onchange = element('difficulty').onchange =
    () => begin(shuffled, {then: showBoard});
element('goal').onchange = () => changeGoal(element('goal').value);
element('metric').onchange = changeMetric;
element('slider').oninput = () => slideTo(Number(element('slider').value));
element('solution').ontoggle = element('naming').onchange = render;
element('share').onclick = () => game && share(game);
element('download').onclick = () => game && download([game.board], game);
element('copy').onclick = withPlan(() => game && copyMoves(solutionOf(game)));
element('strip').onclick = withPlan(() => game && download(solutionOf(game), game));
api.onDelay((text) => write('delay', text));
saving.onNavigation(openAddress);
openAddress();
