// Keeps the game's link in the address, where Back finds it, and in storage, for the next visit.

const KEY = 'tilebase.game';
// Browsers refuse a page that rewrites its address much more often.
const MOST_WRITES = 25;
const WINDOW_MILLISECONDS = 10_000;

/** @type {number[]} */
let writes = [];
/** @type {{timer: number, write: () => void} | undefined} */
let late;

/**
 * Storage may be turned off, or full. The address then still has the game.
 * @param {() => string | null | void} use
 * @returns {string}
 */
function inStorage(use) {
  try {
    return use() ?? '';
  } catch {
    return '';
  }
}

/**
 * @param {string} link
 * @param {boolean} isNewGame It then gets a place of its own in the history.
 */
export function save(link, isNewGame) {
  inStorage(() => localStorage.setItem(KEY, link));
  clearTimeout(late?.timer);
  if (isNewGame) late?.write();
  const write = () => {
    late = undefined;
    inStorage(() => sessionStorage.removeItem(location.hash));
    if (location.hash === `#${link}`) return;
    writes = [...writes.filter((time) => time > Date.now() - WINDOW_MILLISECONDS), Date.now()];
    history[isNewGame && location.hash ? 'pushState' : 'replaceState'](null, '', `#${link}`);
  };
  if (isNewGame || writes.length < MOST_WRITES || Date.now() - writes[writes.length - 1] > 400) return write();
  // Until then, this tab knows what the address stands for.
  inStorage(() => sessionStorage.setItem(location.hash, link));
  late = {timer: setTimeout(write, 400), write};
}

/** @returns {string} */
export function addressed() {
  return inStorage(() => sessionStorage.getItem(location.hash)) || location.hash.slice(1);
}

/** @returns {string} */
export function stored() {
  return inStorage(() => localStorage.getItem(KEY));
}

/** @param {() => void} open For when the player goes to another address. */
export function onNavigation(open) {
  addEventListener('hashchange', () => {
    clearTimeout(late?.timer);
    late = undefined;
    open();
  });
}
