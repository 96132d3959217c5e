// The geometry of a grid that is known by the centres of its four corner cells, each [x, y].

/** Clockwise from the top left, as they are seen on a picture turned by `turn` degrees. */
export function inReadingOrder(corners, turn) {
  const [cx, cy] = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / 4);
  // Clockwise from straight left, so that the top left comes first.
  const bearing = ([x, y]) => ((Math.atan2(y - cy, x - cx) * 180) / Math.PI + turn + 180) % 360;
  return [...corners].sort((a, b) => bearing(a) - bearing(b));
}

export function isConvex(corners) {
  return corners.every(([x, y], index) => {
    const [[x1, y1], [x2, y2]] = [corners[(index + 1) % 4], corners[(index + 2) % 4]];
    return (x1 - x) * (y2 - y1) - (y1 - y) * (x2 - x1) > 0;
  });
}

/** The centre of every cell, row by row, in perspective. */
export function centres([[x0, y0], [x1, y1], [x2, y2], [x3, y3]], rows, columns) {
  const [sx, sy] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (sx * (y3 - y2) - (x3 - x2) * sy) / determinant;
  const h = ((x1 - x2) * sy - sx * (y1 - y2)) / determinant;
  const at = (u, v) => [
    (x0 + (x1 - x0 + g * x1) * u + (x3 - x0 + h * x3) * v) / (1 + g * u + h * v),
    (y0 + (y1 - y0 + g * y1) * u + (y3 - y0 + h * y3) * v) / (1 + g * u + h * v),
  ];
  return Array.from({ length: rows }, (_, row) => Array.from({ length: columns }, (_, column) => at(column / (columns - 1), row / (rows - 1))));
}
