// Draws the present step, and moves it.

const FINDINGS = ["", ", and misses the cache", ", and takes its line from another core", ", and waits on false sharing"];

/** @param {Access[]} step */
function caption(step) {
  const [first] = step;
  const name = run.arrays[first.array].name || "a variable";
  if (run.isKernel) {
    const launch = launchAt(first.time);
    const which = run.launches.length > 1 ? `${launch.kernel}, launch ${run.launches.indexOf(launch) + 1}: ` : "";
    return `${which}${warpName(first)} ${VERBS[first.kind]} ${name}`;
  }
  return `${whoName(first)} ${VERBS[first.kind]} ${elementName(first.array, first.first)}${FINDINGS[first.cost]}` +
         (step.length > 1 ? ` (and ${counted(step.length - 1, "other thread")})` : "");
}

function show() {
  document.documentElement.classList.toggle("dark", view.dark);
  if (run.race) {
    byId("race-picture").replaceChildren(drawRace(run.race));
  }
  if (steps.length === 0) {
    return;
  }
  const step = steps[view.step], [first] = step;
  const title = `Step ${(view.step + 1).toLocaleString("en")} of ${steps.length.toLocaleString("en")}: ${caption(step)}`;
  const line = first.file >= 0 ? run.files[first.file].lines[first.line - 1] : undefined;
  const drawing = new Drawing(title);
  drawing.line(title, {"font-weight": 700});
  drawing.text(MARGIN, drawing.y + 15, `${first.line} | ${line ? line.text.trim() : ""}`,
               {"font-family": "monospace", "font-size": 16}, 720);
  drawing.y += 28;
  if (neighbours.length > 0) {
    drawGraph(drawing, step);
  }
  drawGrids(drawing, step);
  if (run.isKernel) {
    drawRequest(drawing, step);
  }
  drawTimeline(drawing, first);
  byId("stage").replaceChildren(drawing.finish());
  showLines(step);
  showCell(first.time, time => goToStep(stepAt(time)));
  Object.entries({time: view.step, array: view.array, element: view.element})
      .forEach(([id, value]) => byId(id).value = `${value}`);
}

/** The steps that can be stopped at: all, or those of the warp that is followed. */
const stops = () => upTo(steps.length).filter(i => !view.warp || warpName(steps[i][0]) === view.warp);

/** @param {number} step */
function goToStep(step) {
  const all = stops();
  view.step = all.reduce((found, stop) => stop <= step ? stop : found, all[0]);
  show();
}

/** Gives whether it could.
 * @param {number} count */
function move(count) {
  const all = stops(), before = view.step;
  goToStep(all[Math.max(Math.min(all.indexOf(view.step) + count, all.length - 1), 0)]);
  return view.step !== before;
}

// Where a level is complete; or else after a barrier, and at the start of a group or a launch.
const landmarks = (levels.length > 0 ? levelTimes : [
  ...spans.filter(s => s.activity === MEETS).map(s => s.end),
  ...spans.filter((s, i) => i > 0 && s.group !== spans[i - 1].group).map(s => s.start),
  ...run.launches.map(launch => launch.time)]).map(stepAt).sort((a, b) => a - b);

/** @param {number} way */
function leap(way) {
  const ahead = landmarks.filter(step => way * (step - view.step) > 0);
  const target = way > 0 ? Math.min(...ahead, steps.length - 1) : Math.max(...ahead, 0);
  const all = stops();
  goToStep(way > 0 ? all.find(stop => stop >= target) || steps.length : target);
}

let player = 0;

function togglePlay() {
  clearInterval(player);
  const speed = Number(byId("speed").value), frames = Math.min(speed, 15);
  if (player === 0 && !move(1)) {
    goToStep(0);
  }
  player = player !== 0 ? 0 : window.setInterval(() => move(speed / frames) || togglePlay(), 1000 / frames);
  byId("play").textContent = player !== 0 ? "Pause" : "Play";
}

/** @type {Record<string, (event: {shiftKey: boolean}) => unknown>} */
const actions = {
  first: () => goToStep(0),
  last: () => goToStep(steps.length),
  back: event => move(event.shiftKey ? -10 : -1),
  on: event => move(event.shiftKey ? 10 : 1),
  leap: () => leap(1),
  leapBack: () => leap(-1),
  play: togglePlay,
  save: () => saveDrawing(byId("stage").firstElementChild, `step-${view.step + 1}`),
  "save-race": () => saveDrawing(byId("race-picture").firstElementChild, "race"),
  theme: () => {
    view.dark = !view.dark;
    show();
  },
};

/** @type {Record<string, string>} */
const KEYS = {Home: "first", End: "last", ArrowLeft: "back", ArrowRight: "on", "]": "leap", "[": "leapBack",
              " ": "play", s: "save", t: "theme"};

/** A control keeps the keys that mean something to it.
 * @param {KeyboardEvent} event */
function obeyKey(event) {
  const target = event.target instanceof Element ? event.target : document.body;
  const action = actions[KEYS[event.key]];
  const isTaken = target.matches("select, input[type=number]") || (event.key === " " && target.matches("button"));
  if (action && !isTaken && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    action(event);
  }
}

/** @param {string} id @param {(value: string) => void} change */
function onChoice(id, change) {
  byId(id).oninput = () => {
    change(byId(id).value);
    goToStep(view.step);
  };
}

function connectChoices() {
  /** @param {string} id @param {string} words @param {string | number} value */
  const offer = (id, words, value) => byId(id).append(new Option(words, `${value}`));
  offer("warp", "every warp", "");
  new Set(run.isKernel ? steps.map(step => warpName(step[0])) : []).forEach(name => offer("warp", name, name));
  offer("array", "no array", -1);
  touchedArrays.forEach(array => offer("array", run.arrays[array].name || "a variable", array));
  byId("time").max = `${steps.length - 1}`;
  onChoice("time", value => view.step = Number(value));
  onChoice("colour", value => view.colour = value);
  onChoice("warp", value => view.warp = value);
  onChoice("array", value => Object.assign(view, {array: Number(value), element: 0}));
  onChoice("element", value => {
    view.array = view.array < 0 ? touchedArrays[0] : view.array;
    view.element = Math.max(Math.min(Math.floor(Number(value)), product(run.arrays[view.array].shape) - 1), 0);
  });
  byId("speed").oninput = () => player !== 0 && [togglePlay(), togglePlay()];
  byId("stage").onclick = event => {
    const {left, top, width} = byId("stage").getBoundingClientRect();
    chooseCellAt((event.clientX - left) * WIDTH / width, (event.clientY - top) * WIDTH / width);
    show();
  };
}

/** A page opens on the cell of its race; or as its address says, such as "#step=40&dark". */
function chooseFirstView() {
  for (const grid of grids) {
    const element = upTo(grid.count).find(i => run.race && elementName(grid.array, i) === run.race.object);
    Object.assign(view, element === undefined ? {} : {array: grid.array, element});
  }
  const asked = new URLSearchParams(location.hash.slice(1));
  view.dark = asked.has("dark") || (!asked.has("light") && matchMedia("(prefers-color-scheme: dark)").matches);
  view.step = Math.max(Math.min((Math.floor(Number(asked.get("step"))) || steps.length), steps.length) - 1, 0);
}

document.body.classList.toggle("kernels", run.isKernel);
byId("leap").textContent = levels.length > 0 ? "Next level" : "Next barrier";
document.querySelectorAll("button").forEach(button => button.onclick = actions[button.id]);
document.onkeydown = obeyKey;
connectChoices();
chooseFirstView();
showVerdict();
show();
