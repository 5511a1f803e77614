// The arrays as grids, in the order of memory, coloured by whoever touched each cell.

const MOST_GRIDS = 12, MOST_CELLS = 4096, LONGEST_ROW = 128;

const touchedArrays = upTo(run.arrays.length).filter(array => array > 0 && touches.some(t => t.array === array))
    .sort((a, b) => Number(run.arrays[a].local) - Number(run.arrays[b].local));

const grids = touchedArrays.slice(0, MOST_GRIDS).map(array => {
  const {shape, columnMajor} = run.arrays[array];
  const count = Math.min(product(shape), MOST_CELLS);
  const row = shape.length > 1 ? shape[columnMajor ? 0 : shape.length - 1] : Infinity;
  const columns = row > 1 && row <= LONGEST_ROW ? row : Math.min(count, count <= 256 ? 16 : count <= 1024 ? 32 : 64);
  return {array, count, columns, rows: Math.ceil(count / columns), x: 0, y: 0, side: 0};
});

/** @param {number} array */
function gridLabel(array) {
  const {name, shape, local, columnMajor} = run.arrays[array];
  return `${local ? "local " : ""}${name || "a variable"} ${shape.join("×")}${columnMajor ? ", by columns" : ""}`;
}

/** Lays them out in rows from `top`, and gives where they end.
 * @param {number} top @param {number} side */
function placeGrids(top, side) {
  let x = MARGIN, y = top, bottom = top;
  for (const grid of grids) {
    grid.side = Math.min(side, (WIDTH - 2 * MARGIN) / grid.columns, Math.max(400 / grid.rows, 2));
    const width = Math.max(grid.side * grid.columns, Math.min(9.5 * gridLabel(grid.array).length, 400));
    if (x > MARGIN && x + width > WIDTH - MARGIN) {
      x = MARGIN;
      y = bottom;
    }
    grid.x = x;
    grid.y = y + FONT + 8;
    x += width + 22;
    bottom = Math.max(bottom, grid.y + grid.side * grid.rows + 8);
  }
  return bottom;
}

/** @param {typeof grids[0]} grid @param {number} element @param {number} gap */
const cellBox = (grid, element, gap) => box(grid.x + element % grid.columns * grid.side,
    grid.y + Math.floor(element / grid.columns) * grid.side, grid.side - gap, grid.side - gap);

/** Each cell's last write, or else its last read. Each group has local memory of its own.
 * @param {typeof grids[0]} grid @param {Access} now */
function lastTouches(grid, now) {
  /** @type {(Access | undefined)[]} */
  const last = [];
  const since = run.arrays[grid.array].local ? launchAt(now.time).time : -1;
  for (const touch of touches) {
    if (touch.array !== grid.array || touch.time > now.time || (view.warp && warpName(touch) !== view.warp) ||
        (since >= 0 && (touch.group !== now.group || touch.time < since))) {
      continue;
    }
    for (let element = touch.first; element < Math.min(touch.end, grid.count); element++) {
      const old = last[element];
      last[element] = touch.kind === READ && old && old.kind !== READ ? old : touch;
    }
  }
  return last;
}

/** @param {Drawing} drawing @param {typeof grids[0]} grid @param {Access[]} step */
function drawGrid(drawing, grid, step) {
  const {ink, soft, blank, bad} = theme();
  const gap = grid.side >= 6 ? 1 : 0;
  const last = lastTouches(grid, step[0]);
  drawing.text(grid.x, grid.y - 7, gridLabel(grid.array), {}, Math.max(grid.side * grid.columns, 400));
  for (const element of upTo(grid.count)) {
    const touch = last[element];
    drawing.shape(cellBox(grid, element, gap), !touch ? {fill: blank} :
        {fill: colourOf(touch, touch.time), "fill-opacity": touch.kind === READ ? 0.45 : 1});
  }
  drawing.settle();
  const inLine = 64 / run.arrays[grid.array].elementBytes;
  for (let element = 0; !run.isKernel && gap > 0 && element < grid.count; element += inLine) {
    drawing.shape(cellBox(grid, element, gap).replace(/h.*/, `v${grid.side - 1}`), {stroke: soft, "stroke-width": 2});
  }
  for (const touch of step.filter(t => t.array === grid.array)) {
    for (let element = touch.first; element < Math.min(touch.end, grid.count); element++) {
      drawing.shape(cellBox(grid, element, gap), {fill: "none", stroke: ink, "stroke-width": 2});
    }
  }
  if (view.array === grid.array && view.element < grid.count) {
    drawing.shape(cellBox(grid, view.element, gap), {fill: "none", stroke: bad, "stroke-width": 4});
  }
  drawing.settle();
}

/** @param {Drawing} drawing @param {Access[]} step */
function drawGrids(drawing, step) {
  let side = 26;
  while (side > 4 && placeGrids(drawing.y, side) > drawing.y + (run.graph ? 200 : 400)) {
    side--;
  }
  drawing.y = placeGrids(drawing.y, side);
  grids.forEach(grid => drawGrid(drawing, grid, step));
  const {ink, soft, blank} = theme();
  /** @type {[string, Record<string, string | number>][]} */
  const entries = [["written", {fill: soft}], ["only read", {fill: soft, "fill-opacity": 0.45}], ["untouched", {fill: blank}],
                   ["now", {fill: "none", stroke: ink, "stroke-width": 2}]];
  entries.push([run.isKernel ? `a colour for each ${view.colour}, in turn`
                             : "a colour for each thread; a bar starts each cache line", {fill: COLOURS[0]}]);
  drawing.legend(entries);
}

/** Chooses the cell at a point of the picture, if there is one.
 * @param {number} x @param {number} y */
function chooseCellAt(x, y) {
  for (const grid of grids) {
    const column = Math.floor((x - grid.x) / grid.side), row = Math.floor((y - grid.y) / grid.side);
    if (column >= 0 && column < grid.columns && row >= 0 && row * grid.columns + column < grid.count) {
      Object.assign(view, {array: grid.array, element: row * grid.columns + column});
    }
  }
}
