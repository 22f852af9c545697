// Copies and launches, a row for each stream. Each stands after all that it must wait for, so two
// in one column may run at once. Below them, the same rows are drawn to the scale of predicted time.
import { button, element, fill, reveal } from "./dom.js";
import { buffers, run, samePlace } from "./model.js";
import { showPlace } from "./words.js";
import { jumpToWork, state } from "./state.js";

function columnsOfWork() {
  const columns = new Map();
  const earlier = [];
  for (const work of [...run.work].sort((a, b) => a.number - b.number)) {
    // Work that was left out stands where the last before it does.
    const awaited = work.after.map((number) => earlier.filter((w) => w.number <= number).pop());
    const sameTrack = earlier.filter((w) => w.track === work.track).pop();
    columns.set(work, 1 + Math.max(0, ...[...awaited, sameTrack].map((w) => columns.get(w) || 0)));
    earlier.push(work);
  }
  return columns;
}

function labelOf(work) {
  const [move] = work.moves;
  const name = (end) => (end[0] ? buffers.get(end[0]).name : "host");
  if (work.grids.length) return work.grids[0].title;
  if (!move) return work.what;
  return move.from ? `${name(move.from)} → ${name(move.to)}` : `${work.what.replace(/^cuda/, "")} ${name(move.to)}`;
}

function trackName(work, tracks) {
  if (work.branch) return `graph branch ${tracks.filter((t) => t.branch).indexOf(work) + 1}`;
  return work.track ? `stream ${work.track}` : "default stream";
}

function showTime(ns) {
  const [value, unit] = ns < 1e6 ? [ns / 1e3, "µs"] : [ns / 1e6, "ms"];
  return `${value.toFixed(value < 100 ? 1 : 0)} ${unit}`;
}

const pieces = new Map();
const bars = new Map();

// The time for which at least one piece is running.
function busyTime(timed) {
  let [busy, reached] = [0, 0];
  for (const work of [...timed].sort((a, b) => a.start - b.start)) {
    busy += Math.max(0, work.end - Math.max(work.start, reached));
    reached = Math.max(reached, work.end);
  }
  return busy;
}

function drawToScale(tracks) {
  const timed = run.work.filter((work) => work.end > work.start);
  if (timed.length < 2) return null;
  const first = Math.min(...timed.map((work) => work.start));
  const whole = Math.max(...timed.map((work) => work.end)) - first;
  const overlap = timed.reduce((sum, work) => sum + work.end - work.start, 0) - busyTime(timed);
  for (const work of timed) {
    const style = { left: `${(100 * (work.start - first)) / whole}%`, width: `${(100 * (work.end - work.start)) / whole}%` };
    const title = `${labelOf(work)}: ${showTime(work.end - work.start)}, from ${showTime(work.start - first)}`;
    bars.set(work, element(`span.bar.${work.grids.length ? "launch" : "copy"}`, { style, title, onclick: () => jumpToWork(work) }));
  }
  const rows = tracks.map((each) => [
    element("span.dim", {}, trackName(each, tracks)),
    element("div.lane", {}, timed.filter((work) => work.track === each.track).map((work) => bars.get(work))),
  ]);
  const overlapWords = overlap > whole / 1000 ? `, and ${showTime(overlap)} more of work overlaps that` : "";
  const caption = `Predicted for the ${run.card}: ${showTime(whole)} from first to last. These run for ${showTime(busyTime(timed))} of it${overlapWords}.`;
  return element("div.scale", {}, rows, element("p.dim", {}, caption));
}

function layOut() {
  const tracks = [...new Map(run.work.map((work) => [work.track, work])).values()].sort((a, b) => a.track - b.track);
  for (const [work, column] of columnsOfWork()) {
    const style = { "grid-row": 1 + tracks.findIndex((t) => t.track === work.track), "grid-column": column + 1 };
    const title = `${work.what}, ${work.at ? `at ${showPlace(work.at)}` : "by the caller"}`;
    const classes = `${work.grids.length ? "launch" : "copy"}.${work.at ? "" : "callers"}`;
    const time = work.end > work.start && element("span.dim", {}, ` ${showTime(work.end - work.start)}`);
    pieces.set(work, button(classes, `work ${work.id}`, () => jumpToWork(work), { style, title }, labelOf(work), time));
  }
  const names = tracks.map((work, i) => element("span.name", { style: { "grid-row": i + 1, "grid-column": 1 } }, trackName(work, tracks)));
  fill("timeline", element("div.tracks", {}, names, [...pieces.values()]), drawToScale(tracks));
}

export function drawTimeline() {
  if (!run.work.length) return;
  if (!pieces.size) layOut();
  const { finding } = state;
  const faulty = finding ? finding.threads.map((thread) => thread.step.warp.block.grid.work) : [];
  for (const [work, piece] of pieces) {
    piece.setAttribute("aria-pressed", work === state.work);
    piece.tabIndex = work === (state.work || run.work[0]) ? 0 : -1;
    piece.classList.toggle("faulty", faulty.includes(work) || Boolean(finding && samePlace(work.at, [finding.file, finding.line])));
  }
  for (const [work, bar] of bars) bar.classList.toggle("chosen", work === state.work);
  reveal(document.getElementById("timeline"), pieces.get(state.work));
}
