// Draws a board. Pieces keep their elements as they move, so that CSS animates them.

/** @typedef {import('./board.js').Board} Board */
/** @typedef {import('./board.js').Move} Move */

export class BoardView {
  /**
   * @param {HTMLElement} element
   * @param {(cell: number) => void} [onPick] Without it, the board is only a picture.
   */
  constructor(element, onPick) {
    this.element = element;
    this.onPick = onPick;
    /** @type {HTMLElement[]} By cell. A hole's is shown only where a knight may land. */
    this.pieces = [];
    /** @type {Board[]} The boards that led to the one shown. */
    this.trail = [];
  }

  /**
   * @param {Board[]} trail The board to show comes last.
   * @param {Board} goal
   * @param {Move} [hinted]
   * @param {number} [picked] A knight whose jumps are offered.
   */
  show(trail, goal, hinted, picked) {
    if (this.trail[0]?.text !== trail[0].text) this.reset(trail[0]);
    const parting = this.trail.findIndex((board, i) => board.text !== trail[i]?.text);
    const shared = parting < 0 ? this.trail.length : parting;
    const way = [...this.trail.slice(shared - 1).reverse(), ...trail.slice(shared)];
    way.slice(1).forEach((next, i) => {
      for (const {from, to} of next.stepsOf(way[i].moveTo(next))) {
        [this.pieces[from], this.pieces[to]] = [this.pieces[to], this.pieces[from]];
      }
    });
    this.trail = trail;
    this.update(trail[trail.length - 1], goal, hinted, picked);
  }

  /** @param {Board} board */
  reset(board) {
    this.trail = [board];
    this.element.classList.toggle('knights', board.knights);
    this.element.style.setProperty('--rows', String(board.rows));
    this.element.style.setProperty('--columns', String(board.columns));
    const squares = (board.knights ? board.cells : []).map((_, cell) => {
      const square = document.createElement('div');
      const [row, column] = board.placeOf(cell);
      square.className = board.cells[cell] === '-' ? '' : (row + column) % 2 ? 'square' : 'square dark';
      // The last square of each file names it, and the first of each rank.
      const isBeyond = (/** @type {number} */ other) => board.cells[other] !== '-' && (
        other > cell ? other % board.columns === column : other < cell && other >= cell - column);
      const beyond = [...board.cells.keys()].filter(isBeyond);
      const [file, rank] = board.squareOf(cell);
      if (this.onPick && !beyond.some((other) => other > cell)) square.dataset.file = file;
      if (this.onPick && !beyond.some((other) => other < cell)) square.dataset.rank = rank;
      return place(square, board, cell);
    });
    this.pieces = board.cells.map((_, cell) => place(this.makePiece(board, cell), board, cell));
    this.element.replaceChildren(...squares, ...this.pieces.filter((_, cell) => board.hasPiece(cell) || (board.holes.length > 1 && board.holes.includes(cell))));
  }

  /**
   * @param {Board} board
   * @param {number} cell
   * @returns {HTMLElement}
   */
  makePiece(board, cell) {
    const piece = document.createElement(this.onPick ? 'button' : 'div');
    piece.className = 'piece';
    piece.addEventListener('click', () => this.onPick?.(this.pieces.indexOf(piece)));
    if (!board.hasPiece(cell)) {
      piece.className = 'piece landing';
    } else if (board.knights) {
      piece.classList.add(board.cells[cell] === '1' ? 'black' : 'white');
      const template = /** @type {HTMLTemplateElement} */ (document.getElementById('knight'));
      piece.append(template.content.cloneNode(true));
    } else {
      piece.appendChild(document.createElement('span')).textContent = board.cells[cell];
    }
    return piece;
  }

  /**
   * @param {Board} board
   * @param {Board} goal
   * @param {Move} [hinted]
   * @param {number} [picked]
   */
  update(board, goal, hinted, picked) {
    this.element.dataset.board = board.text;
    const landings = board.movesFrom(picked ?? -1).map(({to}) => to);
    const focused = this.pieces.find((piece) => piece === document.activeElement);
    this.pieces.forEach((piece, cell) => {
      const movable = Boolean(this.onPick) && (board.movesFrom(cell).length > 0 || landings.includes(cell));
      place(piece, board, cell);
      piece.classList.toggle('movable', movable);
      piece.classList.toggle('home', board.cells[cell] === goal.cells[cell]);
      piece.classList.toggle('hinted', cell === hinted?.from || cell === hinted?.to || cell === picked);
      piece.hidden = !board.hasPiece(cell) && !movable && cell !== hinted?.to;
      if (!this.onPick) return;
      piece.tabIndex = movable ? 0 : -1;
      piece.setAttribute('aria-label', board.hasPiece(cell) ? board.describe(cell) : `land on ${board.squareOf(cell)}`);
    });
    if (focused?.hidden) this.element.focus();
  }

  /** @param {number[]} way Rows down and columns right. The nearest movable piece that way gets the focus. */
  moveFocus([down, right]) {
    const board = this.trail[this.trail.length - 1];
    const focused = this.pieces.findIndex((piece) => piece === document.activeElement);
    const from = board.placeOf(this.pieces[focused]?.classList.contains('movable') ? focused : board.holes[0]);
    const isLanding = this.pieces.some((piece) => piece.matches('.landing.movable'));
    const choices = this.pieces.flatMap((piece, cell) => {
      const [rows, columns] = board.placeOf(cell).map((at, i) => at - from[i]);
      const ahead = rows * down + columns * right;
      const aside = Math.abs(rows * right + columns * down);
      return ahead > 0 && piece.matches(isLanding ? '.landing.movable, .hinted' : '.movable') ? [{piece, cost: ahead + 1.1 * aside}] : [];
    });
    const first = focused < 0 ? this.pieces.find((piece) => piece.classList.contains('movable')) : undefined;
    (choices.sort((a, b) => a.cost - b.cost)[0]?.piece ?? first)?.focus();
  }
}

/**
 * @param {HTMLElement} element
 * @param {Board} board
 * @param {number} cell
 * @returns {HTMLElement}
 */
function place(element, board, cell) {
  const [row, column] = board.placeOf(cell);
  element.style.setProperty('--row', String(row));
  element.style.setProperty('--column', String(column));
  return element;
}
