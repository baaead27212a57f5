// Draws the timeline for a window of time, and finds what lies at a point of it.
import { byId, fill, svg } from "./dom.js";
import { clipped } from "./format.js";
import { buildLanes, gapItems } from "./lanes.js";
import { badgePlaces, box, drawLane, edges, visible } from "./marks.js";
import { drawRates, ratesHeight } from "./rates.js";
import { chiefCheck, extent, findings, moment, operationAt, run } from "./run.js";
import { changes, view } from "./view.js";

export const GUTTER = 68;

const picture = byId("lanes").appendChild(svg("g", {}));
const pointer = byId("lanes").appendChild(svg("g", {}));

/** The scale x maps the window onto the screen. */
export const timeline = { lanes: buildLanes(), x: d3.scaleLinear(extent, [GUTTER, GUTTER + 1]) };

const bottomOf = (lane) => (lane ? lane.y + lane.height : 20);
const fullHeight = () => bottomOf(timeline.lanes.at(-1)) + ratesHeight + 2;

const example = chiefCheck?.counterexample;
const cited = (example ? [example.stuck, ...example.context] : []).map((entry) => operationAt(entry.invocation));

export function drawTimeline(x = timeline.x) {
  const { lanes } = timeline;
  timeline.x = x;
  byId("lanes").setAttribute("height", fullHeight());
  const shades = lanes.filter((lane) => lane.shades);
  fill(
    picture,
    drawAxis(x),
    shades.map(({ items, y }) => visible(items, x).map((item) => box(item, x, y, fullHeight() - y, "shade"))),
    drawGaps(x),
    plumbLines(x),
    lanes.map((lane) => svg("g", { "data-lane": lane.name }, laneName(lane), drawLane(lane, x))),
    drawRates(x, bottomOf(lanes.at(-1))),
    !example && visible(findings, x).map((finding) => frameNodes(finding, x)),
    visible(cited, x).map((op) => [outline(op, "cited"), callout(op, x)]),
  );
  drawPointer();
}

function laneName({ name, node, y, height }) {
  const attributes = { class: node ? "name node" : "name", x: GUTTER - 8, y: y + Math.max(height, 12) / 2 };
  return svg("text", attributes, clipped(name, 10));
}

function drawAxis(x) {
  const ticks = x.ticks(Math.max(2, (x.range()[1] - GUTTER) / 110));
  const digits = d3.precisionFixed((ticks[1] - ticks[0]) / 1e9) || 0;
  return ticks
    .filter((tick) => run.timed || Number.isInteger(tick))
    .map((tick) => [
      svg("path", { class: "grid", d: `M${x(tick)},15V${fullHeight()}` }),
      svg("text", { class: "tick", x: x(tick), y: 8 }, moment(tick, digits)),
    ]);
}

function drawGaps(x) {
  const rows = timeline.lanes.filter((lane) => lane.clients);
  return rows.length > 0 && drawLane({ items: gapItems, y: rows[0].y, height: bottomOf(rows.at(-1)) - rows[0].y }, x);
}

/** Lines down from the ends of the evidence, behind the lanes. */
function plumbLines(x) {
  const ends = findings.flatMap((finding) => [finding.from, finding.to]).map((time) => ({ from: time, to: time }));
  const d = visible(ends, x).map((end) => `M${x(end.from)},38V${fullHeight() - ratesHeight}`);
  return svg("path", { class: "plumb", d: d.join("") });
}

function frameNodes(finding, x) {
  const named = timeline.lanes.filter((lane) => finding.nodes.includes(lane.node));
  return named.map((lane) => box(finding, x, lane.y, lane.height, "cited"));
}

export const laneOf = (item) => timeline.lanes.find((lane) => lane.items.includes(item));

function outline(item, className) {
  const lane = laneOf(item);
  return lane && box(item, timeline.x, lane.y, lane.height, className);
}

/** Names a cited operation whose bar is too small to hold its own label. */
function callout(op, x) {
  const lane = laneOf(op);
  const text = `${clipped(op.labels[0], 30)}${op.node ? ` via ${op.node}` : ""}`;
  const [left, right] = edges(op, x);
  const fits = lane.height >= 13 && right - left > 7 * text.length;
  return !fits && svg("text", { class: "label callout", x: right + 4, y: lane.y + lane.height / 2 }, text);
}

function drawPointer() {
  const { x } = timeline;
  const shown = (from, to) => visible([{ from, to }], x).length > 0;
  const item = view.selection;
  fill(
    pointer,
    item?.to > item?.from && !item.ordinal && shown(item.from, item.to) && outline(item, "chosen"),
    shown(view.instant, view.instant) &&
      svg("path", { class: "cursor", d: `M${x(view.instant)},${findings.length > 0 ? 38 : 15}V${fullHeight()}` }),
  );
}

/** The item at a point or within a few pixels of it; of several, the shortest, which is the hardest to hit. */
export function itemAt([px, py]) {
  const lane = timeline.lanes.find((lane) => lane.y <= py && py < bottomOf(lane));
  const shown = visible(lane?.items ?? [], timeline.x);
  const badge =
    lane?.kind === "findings" ? badgePlaces(shown, timeline.x).findIndex((at) => Math.abs(at - px) <= 8) : -1;
  if (badge >= 0) return shown[badge];
  const distance = (item) => {
    const [left, right] = edges(item, timeline.x);
    return Math.max(0, left - px, px - right);
  };
  const near = shown.filter((item) => distance(item) <= (lane.kind === "steps" ? 12 : 4));
  return d3.least(near, (a, b) => distance(a) - distance(b) || a.to - a.from - (b.to - b.from));
}

changes.on("instant.timeline selection.timeline", drawPointer);
changes.on("group.timeline", () => {
  timeline.lanes = buildLanes();
  drawTimeline();
});
