// The form for a player's own board. Its grid only fills in the text.

import {element, write} from './panel.js';

/** @param {string} cause */
export function showFault(cause) {
  write('fault', cause && `That is not a board: ${cause}.`);
  element('pasted').setAttribute('aria-invalid', String(Boolean(cause)));
  if (cause) element('fault').parentElement?.scrollIntoView({block: 'nearest'});
}

/**
 * @param {string} id
 * @returns {number}
 */
function side(id) {
  return Math.min(10, Math.max(2, Math.round(Number(element(id).value))));
}

function makeGrid() {
  const columns = side('columns');
  element('grid').style.setProperty('--columns', String(columns));
  element('grid').replaceChildren(...Array.from({length: side('rows') * columns}, (_, cell) => {
    const input = document.createElement('input');
    input.inputMode = 'numeric';
    input.maxLength = 2;
    input.setAttribute('aria-label', `Row ${Math.floor(cell / columns) + 1}, column ${cell % columns + 1}`);
    return input;
  }));
}

function copyGrid() {
  const columns = side('columns');
  element('pasted').value = [...element('grid').querySelectorAll('input')]
      .map((input, cell) => (input.value.trim() || '0') + ((cell + 1) % columns ? ' ' : '\n')).join('');
}

/** @param {(text: string) => void} load */
export function setUpEntry(load) {
  makeGrid();
  element('rows').oninput = element('columns').oninput = () => {
    makeGrid();
    element('pasted').value = '';
  };
  element('grid').oninput = copyGrid;
  element('paste').onsubmit = (event) => {
    event.preventDefault();
    showFault('');
    load(element('pasted').value);
  };
}
