// The parts of the page that are text. All of it goes in as text, and none as markup.

const MOST_LISTED = 200;

/** @param {Element} parent @param {string} tag @param {string} text @param {string} className */
function append(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), {textContent: text, className}));
}

/** @param {string} file @param {number} line */
const isMarked = (file, line) => run.advice.some(a => a.file === file && a.line === line) ||
    (run.race !== null && run.race.file === file && run.race.sides.some(side => side.line === line));

const sourceRows = run.files.map(file => {
  append(byId("source"), "h2", file.name);
  const table = append(byId("source"), "table"), heading = append(table, "tr");
  [...run.headings, "", ""].forEach(words => append(heading, "th", words));
  return file.lines.map((line, i) => {
    const row = append(table, "tr", "", isMarked(file.name, i + 1) ? "marked" : "");
    // Deep code needs the room, so each level of indentation takes half.
    const text = line.text.replace(/^ +/, spaces => spaces.slice(0, spaces.length / 2));
    [...run.headings.map((_, j) => line.counts[j] || ""), `${i + 1}`, text].forEach(words => append(row, "td", words));
    return row;
  });
});

/** @param {Access[]} step */
function showLines(step) {
  const pane = byId("source");
  pane.querySelectorAll(".now").forEach(row => row.classList.remove("now"));
  const rows = step.map(t => t.file >= 0 ? sourceRows[t.file][t.line - 1] : undefined);
  rows.forEach(row => row && row.classList.add("now"));
  const top = rows[0] ? rows[0].getBoundingClientRect().top - pane.getBoundingClientRect().top : 0;
  if (top < 0 || top > pane.clientHeight - 40) {
    pane.scrollTop += top - pane.clientHeight / 2;
  }
}

/** @param {number} now @param {(time: number) => void} goTo */
function showCell(now, goTo) {
  const pane = byId("cell");
  pane.textContent = "";
  if (view.array < 0) {
    append(pane, "p", "Choose a cell to see who touches it, and from which line.");
    return;
  }
  const own = touches.filter(t => t.array === view.array && t.first <= view.element && view.element < t.end);
  append(pane, "h2", `${elementName(view.array, view.element)}: ${counted(own.filter(t => t.kind === READ).length, "read")} ` +
                     `and ${counted(own.filter(t => t.kind !== READ).length, "write")}`);
  const body = append(append(pane, "table"), "tbody");
  for (const touch of own.slice(0, MOST_LISTED)) {
    const row = append(body, "tr", "", touch.time > now ? "later" : "");
    append(row, "td", "■").style.color = colourOf(touch, touch.time);
    [whoName(touch), VERBS[touch.kind], lineName(touch)].forEach(words => append(row, "td", words));
    row.onclick = () => goTo(touch.time);
  }
  if (own.length > MOST_LISTED) {
    append(pane, "p", `The first ${MOST_LISTED} are listed.`);
  }
}

function whatIsLeftOut() {
  const large = grids.filter(grid => grid.count < product(run.arrays[grid.array].shape));
  const warps = Math.max(...spans.map(s => s.warp + 1), 0);
  return [
    run.isCut && `The run makes ${run.touchesMade.toLocaleString("en")} accesses, and only the first ` +
        `${touches.length.toLocaleString("en")} are here. A smaller case shows all of them.`,
    steps.length === 0 && "The code touched no array, so there is nothing to draw.",
    run.threads === 1 && run.countedThreads > 1 && "This case is so small that the code keeps it on one thread. " +
        "Give a larger one to see the others.",
    large.length > 0 && `Only the first ${MOST_CELLS.toLocaleString("en")} cells are drawn of ` +
        `${large.map(grid => run.arrays[grid.array].name).join(", ")}.`,
    touchedArrays.length > MOST_GRIDS && `${counted(touchedArrays.length - MOST_GRIDS, "more array")} went undrawn.`,
    warps > MOST_ROWS && `The timeline has the first ${MOST_ROWS} of ${warps} rows.`,
    run.graph && neighbours.length === 0 && "The graph is too large to draw: that takes at most 300 vertices and 3,000 edges.",
  ].flatMap(words => words ? [words] : []);
}

function showVerdict() {
  byId("subject").textContent = run.subject;
  byId("cases").textContent = run.drawnCase === run.countedCase ? `On ${run.drawnCase}` :
      `Drawn on ${run.drawnCase}. The counts and the advice are from ${run.countedCase}.`;
  whatIsLeftOut().forEach(words => append(byId("left-out"), "li", words));
  const pane = byId("verdict");
  if (run.wrong) {
    append(pane, "p", `The output is wrong: ${run.wrong}`, "fault");
  }
  const list = append(pane, "dl");
  run.summary.forEach((words, i) => append(list, i % 2 === 0 ? "dt" : "dd", words));
  for (const advice of run.advice) {
    append(pane, "h2", `${advice.kind} in ${advice.file}:${advice.line}`, "fault");
    [advice.message, `Cure: ${advice.cure}`, `Read: ${advice.reading}`].forEach(words => append(pane, "p", words));
  }
  if (run.race) {
    byId("race").hidden = false;
    byId("race-message").textContent = `With ${run.race.case}, ${run.race.message}.`;
    byId("race-advice").textContent = run.race.advice;
  }
}
