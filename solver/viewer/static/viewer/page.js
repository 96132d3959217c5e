/**
 * Links up the page that view.py describes, so that a hover is a look-up: a cell knows
 * the matches through it, a match its word and cells, and each of them its puzzle.
 */
export function link(page) {
  page.puzzles.forEach((puzzle, index) => {
    puzzle.index = index;
    puzzle.grid = Array.from({ length: puzzle.rows }, () => []);
    for (const cell of puzzle.cells) {
      Object.assign(cell, { puzzle, matches: [], key: `${index}:${cell.row},${cell.column}` });
      puzzle.grid[cell.row][cell.column] = cell;
    }
    const cellsAt = (positions) => positions.map(([row, column]) => puzzle.grid[row][column]);
    puzzle.doubtful = cellsAt(puzzle.doubtful);
    puzzle.words = puzzle.groups.flatMap((group) => group.words);
    for (const word of puzzle.words) {
      Object.assign(word, { puzzle, key: `${index}=${word.text}`, near: cellsAt(word.near ?? []), printed: word.printed ?? [] });
      for (const match of word.matches) {
        Object.assign(match, { word, cells: cellsAt(match.cells) });
        for (const cell of match.cells) cell.matches.push(match);
      }
    }
    puzzle.doubts = [...puzzle.doubtful, ...puzzle.words.filter((word) => word.uncertain)];
  });
  page.cells = page.puzzles.flatMap((puzzle) => puzzle.cells);
  page.words = page.puzzles.flatMap((puzzle) => puzzle.words);
  page.byKey = new Map([...page.cells, ...page.words].map((item) => [item.key, item]));
  return page;
}

export function isCell(item) {
  return "frame" in item;
}

export function placeOf(cell) {
  return `Row ${cell.row + 1}, column ${cell.column + 1}`;
}
