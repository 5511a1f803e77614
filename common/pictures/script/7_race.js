// Two orders of the same accesses, which a race leaves to chance.

/** @typedef {{title: string, moves: [number, string, string][], outcome: string, isBad: boolean}} Order
 *  A move is a side, what it does, and what memory holds after it. */

/** @param {Race} race @returns {Order[]} */
function ordersOf(race) {
  if (race.isUpdate) {
    return [{title: "In turn", outcome: "Both updates count.", isBad: false,
             moves: [[0, "reads 5", "5"], [0, "adds 1, writes 6", "6"], [1, "reads 6", "6"], [1, "adds 1, writes 7", "7"]]},
            {title: "Overlapping", outcome: "One update is lost.", isBad: true,
             moves: [[0, "reads 5", "5"], [1, "reads 5", "5"], [0, "adds 1, writes 6", "6"], [1, "adds 1, writes 6", "6"]]}];
  }
  if (race.sides[1].writes) {
    return [{title: "One order", outcome: "The 5 is lost.", isBad: true, moves: [[0, "writes 5", "5"], [1, "writes 7", "7"]]},
            {title: "The other", outcome: "The 7 is lost.", isBad: true, moves: [[1, "writes 7", "7"], [0, "writes 5", "5"]]}];
  }
  return [{title: "One order", outcome: "B gets the new value.", isBad: true, moves: [[0, "writes 7", "7"], [1, "reads 7", "7"]]},
          {title: "The other", outcome: "B gets the old value.", isBad: true,
           moves: [[1, "reads 5", "5"], [0, "writes 7", "7"]]}];
}

/** @param {Race} race */
function drawRace(race) {
  const drawing = new Drawing(`A race on ${race.object}`);
  const {ink, soft, bad} = theme();
  const file = run.files.find(f => f.name === race.file);
  race.sides.forEach((side, i) => {
    const line = file && file.lines[side.line - 1];
    drawing.line(`${"AB"[i]} is ${side.who}, which ${side.writes ? "writes" : "reads"} ${race.object} at line ${side.line}:`,
                 {"font-weight": 700});
    drawing.line(line ? line.text.trim() : "", {"font-family": "monospace", "font-size": 15});
  });
  const orders = ordersOf(race), top = drawing.y + 8, half = WIDTH / 2;
  orders.forEach((order, i) => {
    const left = MARGIN + i * half;
    drawing.text(left, top + FONT, order.title, {"font-weight": 700});
    drawing.text(left + half - 36, top + FONT, race.object, {"text-anchor": "end", fill: soft}, 250);
    order.moves.forEach(([side, words, value], j) => {
      const x = left + side * 150, y = top + 30 + j * 36;
      drawing.add("path", {d: box(x, y, 190, 30), fill: COLOURS[side], "fill-opacity": 0.35, stroke: COLOURS[side]});
      drawing.text(x + 8, y + 21, `${"AB"[side]} ${words}`);
      drawing.text(left + half - 36, y + 21, value, {"text-anchor": "end", "font-weight": 700});
    });
    drawing.y = top + 30 + order.moves.length * 36;
    drawing.text(left, drawing.y + FONT, order.outcome, {fill: order.isBad ? bad : ink, "font-weight": 700});
  });
  drawing.y += FONT + 8;
  drawing.line("Time runs downwards. The numbers are only examples.", {fill: soft, "font-size": 16});
  return drawing.finish();
}
