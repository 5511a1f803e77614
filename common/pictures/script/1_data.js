// The run, as data.c wrote it. These files are joined, in order, into the page's one script.
"use strict";

/**
 * @typedef {{name: string, local: boolean, output: boolean, columnMajor: boolean,
 *            elementBytes: number, shape: number[]}} TracedArray
 * @typedef {{time: number, kernel: string, global: number[], local: number[]}} Launch
 * @typedef {{who: string, writes: boolean, line: number}} Side
 * @typedef {{file: string, object: string, isUpdate: boolean, sides: Side[], message: string,
 *            advice: string, case: string}} Race
 * @typedef {{kind: string, file: string, line: number, message: string, cure: string,
 *            reading: string}} Advice
 * @typedef {object} Run
 * @property {string} subject
 * @property {string} countedCase
 * @property {string} drawnCase
 * @property {boolean} isKernel
 * @property {number} warp
 * @property {number} threads
 * @property {number} countedThreads
 * @property {{name: string, lines: {text: string, counts: string[]}[]}[]} files
 * @property {{file: number, line: number, array: number}[]} spots
 * @property {TracedArray[]} arrays
 * @property {number[]} touches Seven numbers for each, as in profile/trace.h.
 * @property {number[]} spans Four for each.
 * @property {Launch[]} launches
 * @property {number} touchesMade
 * @property {boolean} isCut
 * @property {?{source: number, neighbours: number[][]}} graph
 * @property {?Race} race
 * @property {Advice[]} advice
 * @property {string[]} summary A label and a sentence, in turn.
 * @property {string[]} headings
 * @property {string} wrong
 */

/** @param {string} id */
const byId = id => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {Run} */
const run = JSON.parse(byId("data").textContent || "");

// As in observe/stream.h.
const READ = 0, ATOMIC = 2;
const LOCKED = 2, WAITS = 6, QUEUES = 7, MEETS = 8;
const VERBS = ["reads", "writes", "atomically updates"];

/** @param {number} count */
const upTo = count => Array.from({length: count}, (_, i) => i);
/** @param {number[]} numbers */
const product = numbers => numbers.reduce((a, b) => a * b, 1);
/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} time */
const launchAt = time => run.launches.reduce((found, l) => l.time <= time ? l : found, run.launches[0]);

/** Who a thread or work-item is. Threads are all in group 0, and each is a warp.
 * @param {number} who @param {number} time */
function identify(who, time) {
  const size = run.isKernel ? product(launchAt(time).local) : Infinity;
  const item = who % size;
  return {group: Math.floor(who / size), item, warp: run.isKernel ? Math.floor(item / run.warp) : who};
}

const touches = upTo(run.touches.length / 7).map(i => {
  const [time, who, spot, offset, bytes, kind, cost] = run.touches.slice(7 * i, 7 * i + 7);
  const {file, line, array} = run.spots[spot];
  const each = run.arrays[array].elementBytes;
  return {time, who, file, line, array, offset, bytes, kind, cost, ...identify(who, time),
          first: Math.floor(offset / each), end: Math.ceil((offset + bytes) / each)};
});
/** @typedef {typeof touches[0]} Access */

const spans = upTo(run.spans.length / 4).map(i => {
  const [who, start, end, activity] = run.spans.slice(4 * i, 4 * i + 4);
  return {who, start, end, activity, ...identify(who, start)};
});

/** A step is all the accesses of one moment: a warp's request, or one by each of some threads.
 * @type {Access[][]} */
const steps = [];
touches.forEach((touch, i) => {
  if (i === 0 || touches[i - 1].time !== touch.time) {
    steps.push([]);
  }
  steps[steps.length - 1].push(touch);
});

/** The first step at a time or after it.
 * @param {number} time */
function stepAt(time) {
  const found = steps.findIndex(step => step[0].time >= time);
  return found < 0 ? steps.length - 1 : found;
}

/** @param {number} number @param {number[]} sides */
function coordinates(number, sides) {
  return sides.map((side, i) => Math.floor(number / product(sides.slice(0, i))) % side);
}

/** "c[1][2]".
 * @param {number} array @param {number} element */
function elementName(array, element) {
  const {name, shape, columnMajor} = run.arrays[array];
  const index = columnMajor ? coordinates(element, shape)
                            : coordinates(element, [...shape].reverse()).reverse();
  const isSingle = product(shape) === 1 && !run.arrays[array].output;
  return (name || "a variable") + (isSingle ? "" : index.map(i => `[${i}]`).join(""));
}

/** @param {Access} touch */
function whoName(touch) {
  if (!run.isKernel) {
    return `thread ${touch.who}`;
  }
  const {global, local} = launchAt(touch.time);
  const group = coordinates(touch.group, global.map((side, i) => Math.ceil(side / local[i])));
  const id = coordinates(touch.item, local).map((within, i) => group[i] * local[i] + within);
  return `work-item ${id.length > 1 ? `(${id})` : id}`;
}

/** @param {Access} touch */
const warpName = touch => `warp ${touch.warp} of group ${touch.group}`;

/** @param {{file: number, line: number}} place */
const lineName = ({file, line}) => file < 0 ? "an unknown line" : `line ${line}` +
    (run.files.length > 1 ? ` of ${run.files[file].name.replace(/.*\//, "")}` : "");

/** What is shown: `array` is -1 while no cell is chosen, and `warp` is "" for every warp. */
const view = {step: steps.length - 1, array: -1, element: 0, warp: "", colour: "warp", dark: false};
