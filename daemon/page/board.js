// A position of any puzzle, and the moves from it. It never changes.

/**
 * @typedef {object} Move
 * @property {number} from The cell of the piece that moves; of a row slide, the farthest.
 * @property {number} to The hole.
 */

/** @type {Record<string, number[]>} */
const STEPS = {d: [1, 0], l: [0, -1], r: [0, 1], u: [-1, 0]};

/** @type {Record<string, string>} The way that a tile goes, by the blank's letter. */
const WAYS = {d: 'Up', l: 'Right', r: 'Left', u: 'Down'};

export class Board {
  /** @param {string} text As the daemon writes boards. */
  constructor(text) {
    this.knights = text.includes('*');
    const rows = text.replace(/.*: /, '').split('/').filter(Boolean).map((row) => row.split(this.knights ? '' : ' '));
    this.rows = rows.length;
    this.columns = rows[0].length;
    this.cells = rows.flat();
    this.holes = [...this.cells.keys()].filter((cell) => this.cells[cell] === (this.knights ? '*' : '0'));
    this.text = text;
  }

  /**
   * @param {number} cell
   * @returns {boolean}
   */
  hasPiece(cell) {
    return cell in this.cells && this.cells[cell] !== '-' && !this.holes.includes(cell);
  }

  /**
   * @param {Board} goal
   * @returns {boolean}
   */
  meets(goal) {
    return goal.cells.every((piece, cell) => piece === '?' || piece === this.cells[cell]);
  }

  /**
   * @param {number} first
   * @param {number} second
   * @returns {Board}
   */
  swapped(first, second) {
    const cells = this.cells.map((piece, cell) =>
      cell === first ? this.cells[second] : cell === second ? this.cells[first] : piece);
    const rows = Array.from({length: this.rows}, (_, row) =>
      cells.slice(row * this.columns, (row + 1) * this.columns).join(this.knights ? '' : ' '));
    // The daemon marks a single row or column, and a first square that is missing.
    return new Board((this.text.match(/.*: /)?.[0] ?? '') + rows.join('/') + (this.rows === 1 ? '/' : ''));
  }

  /**
   * @param {number} cell
   * @returns {number[]} Its row and column.
   */
  placeOf(cell) {
    return [Math.floor(cell / this.columns), cell % this.columns];
  }

  /**
   * @param {Move} move
   * @returns {number[]} The rows down and the columns right that the hole goes.
   */
  #spanOf({from, to}) {
    return this.placeOf(from).map((at, i) => at - this.placeOf(to)[i]);
  }

  /**
   * @param {number} from
   * @returns {Move[]} What a player who picks this cell may mean.
   */
  movesFrom(from) {
    const area = (/** @type {Move} */ move) => Math.abs(this.#spanOf(move).reduce((down, right) => down * right));
    return this.holes.map((to) => ({from, to})).filter((move) => this.hasPiece(from) && area(move) === (this.knights ? 2 : 0));
  }

  /**
   * @param {Move} move
   * @returns {Move[]} The same, a piece at a time.
   */
  stepsOf(move) {
    if (this.knights) return [move];
    const [down, right] = this.#spanOf(move);
    const step = Math.sign(down) * this.columns + Math.sign(right);
    return Array.from({length: Math.abs(down + right)}, (_, i) => ({from: move.to + (i + 1) * step, to: move.to + i * step}));
  }

  /**
   * @param {Move} move
   * @returns {Board}
   */
  after(move) {
    return this.stepsOf(move).reduce((/** @type {Board} */ board, {from, to}) => board.swapped(from, to), this);
  }

  /**
   * @param {Board} next One move away.
   * @returns {Move}
   */
  moveTo(next) {
    const [from] = next.holes.filter((cell) => !this.holes.includes(cell));
    const [to] = this.holes.filter((cell) => !next.holes.includes(cell));
    return {from, to};
  }

  /**
   * @param {Move} move
   * @returns {string} As the daemon writes it: the blank's letter and any run length, or two squares.
   */
  nameOf(move) {
    if (this.knights) return this.squareOf(move.from) + this.squareOf(move.to);
    const way = String(this.#spanOf(move).map(Math.sign));
    const tiles = this.stepsOf(move).length;
    return Object.keys(STEPS).find((letter) => String(STEPS[letter]) === way) + (tiles > 1 ? String(tiles) : '');
  }

  /**
   * @param {string} name
   * @returns {Move | undefined} Unless it is illegal.
   */
  moveNamed(name) {
    const [down, right] = STEPS[name[0]] ?? [0, 0];
    const from = this.knights ? this.cells.findIndex((_, cell) => name.startsWith(this.squareOf(cell))) :
        this.holes[0] + (down * this.columns + right) * Number(name[1] ?? 1);
    return this.movesFrom(from).find((move) => this.nameOf(move) === name);
  }

  /**
   * @param {Move} move
   * @param {boolean} byDirection
   * @returns {string} For a person.
   */
  labelOf(move, byDirection) {
    const name = this.nameOf(move);
    return this.knights ? name : byDirection ? WAYS[name[0]] + name.slice(1) : this.cells[move.from];
  }

  /**
   * @param {number} cell
   * @returns {string}
   */
  squareOf(cell) {
    const [row, column] = this.placeOf(cell);
    return `${'abcdefgh'[column]}${this.rows - row}`;
  }

  /**
   * @param {number} cell
   * @returns {string}
   */
  describe(cell) {
    const [row, column] = this.placeOf(cell);
    const hasTwin = this.cells.some((piece, other) => other !== cell && piece === this.cells[cell]);
    if (!this.knights) return `tile ${this.cells[cell]}${hasTwin ? ` in row ${row + 1}, column ${column + 1}` : ''}`;
    return `the ${this.cells[cell] === '1' ? 'black' : 'white'} knight on ${this.squareOf(cell)}`;
  }

  /**
   * @param {Move} move
   * @returns {string}
   */
  describeMove({from, to}) {
    return this.describe(from) + (this.holes.length > 1 ? ` to ${this.squareOf(to)}` : '');
  }

  /**
   * @param {string} moves As the daemon writes them.
   * @returns {Board[]} This board, and then the one after each move, as far as they are legal.
   */
  along(moves) {
    /** @type {Board[]} */
    const trail = [this];
    for (const name of moves.match(this.knights ? /\S+/g : /\D\d?/g) ?? []) {
      const board = trail[trail.length - 1];
      const move = board.moveNamed(name);
      if (!move) break;
      trail.push(board.after(move));
    }
    return trail;
  }
}

/**
 * @param {Board[]} trail Each is one move from the last.
 * @returns {string} Those moves, as the daemon writes them.
 */
export function movesAlong(trail) {
  return trail.slice(1).map((board, i) => trail[i].nameOf(trail[i].moveTo(board))).join(trail[0].knights ? ' ' : '');
}
