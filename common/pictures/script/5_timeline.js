// What each thread is doing as time goes on; or each warp of the present group.

const MOST_ROWS = 16, LABEL_WIDTH = 92;

/** The spans that are drawn beside a step.
 * @param {Access} now */
function spansAround(now) {
  const launch = launchAt(now.time);
  return run.isKernel ? spans.filter(s => s.group === now.group && launchAt(s.start) === launch) : spans;
}

/** Maps times onto 0 to 1. Barriers would crowd out a small case's work, so each counts as little.
 * @param {typeof spans} shown */
function timeScale(shown) {
  const start = Math.min(...shown.map(s => s.start));
  const end = Math.min(Math.max(...shown.map(s => s.end)), run.isCut ? touches[touches.length - 1].time + 1 : Infinity);
  const barriers = run.isKernel ? [] : shown.filter(s => s.activity === MEETS && s.who === 0);
  /** @param {number} time */
  const inBarriers = time => barriers.reduce((sum, b) => sum + Math.max(Math.min(time, b.end) - b.start, 0), 0);
  const rest = end - start - inBarriers(end);
  const kept = Math.min(Math.min(0.005 * barriers.length, 0.15) * rest / (inBarriers(end) || 1), 1);
  /** @param {number} time */
  const squeezed = time => time - start - (1 - kept) * inBarriers(time);
  return (/** @type {number} */ time) => Math.min(squeezed(time) / (squeezed(end) || 1), 1);
}

const wholeScale = timeScale(spans);

/** @param {Drawing} drawing @param {Access} now */
function drawTimeline(drawing, now) {
  const {ink, soft, blank, bad} = theme();
  const shown = spansAround(now);
  const rows = Math.min(Math.max(...shown.map(s => s.warp + 1), 1), MOST_ROWS);
  const scale = run.isKernel ? timeScale(shown) : wholeScale;
  const height = rows > 4 ? 18 : 24;
  /** @param {number} time */
  const x = time => MARGIN + LABEL_WIDTH + scale(time) * (WIDTH - 2 * MARGIN - LABEL_WIDTH);
  drawing.line(run.isKernel ? `The warps of group ${now.group}, in one order that a GPU may take` : "The threads, in time",
               {"font-weight": 700});
  const top = drawing.y;
  upTo(rows).forEach(row => drawing.text(MARGIN, top + (row + 0.8) * height - 2, `${run.isKernel ? "warp" : "thread"} ${row}`,
                                         {"font-size": 16}));
  for (const span of shown.filter(s => s.warp < rows)) {
    const left = x(span.start), width = Math.max(x(span.end) - left, 0.6), y = top + span.warp * height;
    const own = {fill: colourOf(span, span.start)};
    if (span.activity === MEETS) {
      drawing.shape(box(left, y, width, run.isKernel ? rows * height : height), {fill: ink});
    } else if (span.activity === LOCKED || span.activity === QUEUES) {
      drawing.shape(box(left, y, width, height - 3), {fill: bad, "fill-opacity": span.activity === LOCKED ? 1 : 0.25});
    } else {
      drawing.shape(box(left, y, width, height - 3), span.activity === WAITS ? {fill: blank} : own);
    }
  }
  drawing.settle();
  drawing.shape(`M${x(now.time)} ${top - 4}v${rows * height + 6}`, {stroke: bad, "stroke-width": 3});
  drawing.y = top + rows * height + 4;
  /** @type {[string, Record<string, string | number>][]} */
  const entries = [["works", {fill: COLOURS[0]}], ["waits", {fill: blank, stroke: soft}],
                   [run.isKernel ? "barrier" : "barrier (drawn narrow)", {fill: ink}]];
  if (shown.some(s => s.activity === LOCKED)) {
    entries.push(["holds a lock", {fill: bad}], ["queues for one", {fill: bad, "fill-opacity": 0.25}]);
  }
  drawing.legend(entries);
}
