// Turns keys and swipes into a player's wishes.

import {element} from './panel.js';

/** @type {Record<string, number[]>} Rows down, and columns right. */
const ARROWS = {ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1]};
const SWIPE_PIXELS = 24;

/**
 * @param {Record<string, () => void>} actions Each is a button's id, and its first letter is its key.
 * @param {(way: number[], bySwipe: boolean) => void} push
 */
export function setUpControls(actions, push) {
  for (const [id, action] of Object.entries(actions)) element(id).onclick = action;
  // Arrows are a menu's only for someone who came to it by Tab, and until Enter or Escape.
  let isTabbing = false;
  addEventListener('pointerdown', () => isTabbing = false);
  addEventListener('keydown', (event) => {
    const isIn = (/** @type {string} */ kinds) => event.target instanceof Element && event.target.matches(kinds);
    const way = ARROWS[event.key];
    if (['Tab', 'Enter', 'Escape'].includes(event.key)) isTabbing = event.key === 'Tab';
    if (event.ctrlKey || event.metaKey || event.altKey || isIn('textarea, input:not([type=range])')) return;
    if (way && isIn(isTabbing ? 'select, input, ol' : 'input, ol')) return;
    const action = way ? () => push(way, false) :
        Object.entries(actions).find(([id]) => id[0] === event.key.toLowerCase())?.[1];
    if (!action) return;
    event.preventDefault();
    action();
  });
  element('board').onpointerdown = (down) => addEventListener('pointerup', (up) => {
    const [lower, right] = [up.clientY - down.clientY, up.clientX - down.clientX];
    if (down.pointerType === 'mouse' || Math.hypot(right, lower) < SWIPE_PIXELS) return;
    push(Math.abs(right) > Math.abs(lower) ? [0, Math.sign(right)] : [Math.sign(lower), 0], true);
  }, {once: true});
  element('goal-zoom').onclick = () => zoom(element('goal-zoom').getAttribute('aria-pressed') === 'false');
  element('goal-zoom').onblur = () => zoom(false);
  element('goal-zoom').onkeydown = (event) => {
    if (event.key === 'Escape') zoom(false);
  };
}

/** @param {boolean} large */
function zoom(large) {
  element('goal-zoom').setAttribute('aria-pressed', String(large));
}
