// One request of a warp: its lanes, and the sectors or banks that they reach.

/** The pieces of `unit` bytes that an access covers.
 * @param {Access} touch @param {number} unit */
const piecesOf = (touch, unit) => upTo(Math.ceil((touch.offset % unit + touch.bytes) / unit))
    .map(i => Math.floor(touch.offset / unit) + i);

/** @param {Access[]} step @param {number} unit */
const distinctPieces = (step, unit) => [...new Set(step.flatMap(t => piecesOf(t, unit)))].sort((a, b) => a - b);

/** Each sector is eight words, of which those that are wanted are filled. Gives a lane's target.
 * @param {Drawing} drawing @param {Access[]} step @param {number} top @param {string} colour */
function drawSectors(drawing, step, top, colour) {
  const sectors = distinctPieces(step, 32), words = new Set(distinctPieces(step, 4));
  const width = Math.min((WIDTH - 2 * MARGIN) / sectors.length, 150);
  const left = (WIDTH - width * sectors.length) / 2, word = 0.85 * width / 8;
  sectors.forEach((sector, i) => {
    upTo(8).forEach(j => drawing.shape(box(left + i * width + j * word, top, word, 26),
                                       {fill: words.has(8 * sector + j) ? colour : theme().blank}));
  });
  drawing.settle();
  sectors.forEach((_, i) => drawing.shape(box(left + i * width, top, 8 * word, 26), {fill: "none", stroke: theme().ink}));
  return (/** @type {Access} */ touch) =>
      left + sectors.indexOf(Math.floor(touch.offset / 32)) * width + (touch.offset % 32 / 4 + 0.5) * word;
}

/** Each bank has a pile of the different words that are wanted from it.
 * @param {Drawing} drawing @param {Access[]} step @param {number} top @param {string} colour */
function drawBanks(drawing, step, top, colour) {
  const words = distinctPieces(step, 4), width = (WIDTH - 2 * MARGIN) / 32;
  const piles = upTo(32).map(bank => words.filter(word => word % 32 === bank).length);
  const height = Math.min(14, 40 / Math.max(...piles));
  piles.forEach((pile, bank) => {
    const x = MARGIN + bank * width;
    drawing.shape(box(x, top, width - 3, 14), {fill: theme().blank});
    upTo(pile).forEach(i => drawing.shape(box(x, top + i * height, width - 3, 0.8 * height), {fill: colour}));
  });
  return (/** @type {Access} */ touch) => MARGIN + (Math.floor(touch.offset / 4) % 32 + 0.45) * width;
}

/** @param {Drawing} drawing @param {Access[]} step */
function drawRequest(drawing, step) {
  const [first] = step;
  const isLocal = run.arrays[first.array].local;
  const cost = first.kind === ATOMIC ? `${first.cost} of them wait for another on the same address`
      : isLocal ? `${counted(first.cost, "turn")} at the 32 banks` : `${counted(first.cost, "sector")} of 32 bytes`;
  drawing.line(`The request, by ${step.length} of ${run.warp} lanes: ${cost}`, {"font-weight": 700});
  const top = drawing.y, width = (WIDTH - 2 * MARGIN) / run.warp;
  const colour = colourOf(first, first.time);
  for (const lane of upTo(run.warp)) {
    const touch = step.find(t => t.item % run.warp === lane);
    drawing.shape(box(MARGIN + lane * width, top, width - 3, 18), {fill: touch ? colourOf(touch, touch.time) : theme().blank});
  }
  const targetOf = (isLocal ? drawBanks : drawSectors)(drawing, step, top + 66, colour);
  for (const touch of step) {
    drawing.shape(`M${MARGIN + (touch.item % run.warp + 0.45) * width} ${top + 19}L${targetOf(touch)} ${top + 65}`,
                  {stroke: theme().soft, "stroke-width": 1.2});
  }
  drawing.y = top + 114;
}
