// The graph, with a column for each distance from the source.

const neighbours = run.graph ? run.graph.neighbours : [];
const sourceVertex = run.graph ? run.graph.source : 0;

/** The vertices at each distance, and last any that are out of reach. */
function findLevels() {
  const levels = [], seen = new Set([sourceVertex]);
  for (let level = [sourceVertex]; level.length > 0 && neighbours.length > 0;) {
    levels.push(level);
    level = [...new Set(level.flatMap(vertex => neighbours[vertex]))].filter(vertex => !seen.has(vertex));
    level.forEach(vertex => seen.add(vertex));
  }
  return {levels, unreached: upTo(neighbours.length).filter(vertex => !seen.has(vertex))};
}
const {levels, unreached} = findLevels();

/** @param {Access} touch */
const isOnVertex = touch => product(run.arrays[touch.array].shape) === neighbours.length && run.arrays[touch.array].output;

/** A vertex is settled by the last plain write to its outputs, or else by its last atomic.
 * @type {(Access | undefined)[]} */
const settlers = [];
for (const touch of touches.filter(t => t.kind !== READ && isOnVertex(t) && t.end - t.first === 1)) {
  const old = settlers[touch.first];
  settlers[touch.first] = touch.kind === ATOMIC && old && old.kind !== ATOMIC ? old : touch;
}

/** The time by which each level is complete. */
const levelTimes = levels.map(level => Math.max(...level.map(vertex => (settlers[vertex] || {time: 0}).time)));

/** @param {Drawing} drawing @param {Access[]} step */
function drawGraph(drawing, step) {
  const {ink, soft, blank, ground} = theme();
  const columns = unreached.length > 0 ? [...levels, unreached] : levels;
  const tallest = Math.max(...columns.map(column => column.length));
  const width = (WIDTH - 2 * MARGIN) / columns.length, height = Math.min(32, 420 / tallest);
  const radius = Math.max(Math.min(width, height) * 0.44, 1);
  drawing.line("The graph by level, coloured by who reached each vertex", {"font-weight": 700});
  const top = drawing.y + FONT + 6;
  /** @type {{x: number, y: number}[]} */
  const at = [];
  columns.forEach((column, i) => {
    const x = MARGIN + (i + 0.5) * width;
    column.forEach((vertex, j) => at[vertex] = {x, y: top + (j + 0.5 + (tallest - column.length) / 2) * height});
    if (i % Math.ceil(40 / width) === 0) {
      drawing.text(x, top - 10, i < levels.length ? `${i}` : "none", {"text-anchor": "middle", fill: soft, "font-size": 16}, 60);
    }
  });
  neighbours.forEach((list, from) => list.forEach(to =>
      drawing.shape(`M${at[from].x} ${at[from].y}L${at[to].x} ${at[to].y}`, {stroke: soft, "stroke-opacity": 0.4})));
  drawing.settle();
  at.forEach(({x, y}, vertex) => {
    const by = settlers[vertex];
    const isReached = by && by.time <= step[0].time && vertex !== sourceVertex && !unreached.includes(vertex);
    const isNow = step.some(t => isOnVertex(t) && t.first <= vertex && vertex < t.end);
    const fill = vertex === sourceVertex ? ink : by && isReached ? colourOf(by, by.time) : blank;
    drawing.add("circle", {cx: x, cy: y, r: radius, fill, stroke: isNow ? ink : "none", "stroke-width": 3});
    if (radius >= 12) {
      const letters = fill === ink ? ground : fill === blank ? ink : fill === COLOURS[0] ? "#ffffff" : "#000000";
      drawing.text(x, y + 5, `${vertex}`, {"text-anchor": "middle", "font-size": 15, fill: letters}, 60);
    }
  });
  drawing.y = top + tallest * height + 10;
}
