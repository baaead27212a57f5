// Moves the timeline by pointer, keyboard, buttons and the overview strip.
import { byId, el, fill, svg } from "./dom.js";
import { box } from "./marks.js";
import { networkBands } from "./network.js";
import { chiefCheck, chiefFinding, extent, faults, findings, groups, run } from "./run.js";
import { drawTimeline, GUTTER, itemAt, laneOf, timeline } from "./timeline.js";
import { changes, jumpTo, moveTo, select, showGroup, view } from "./view.js";

const NARROWEST = run.timed ? 1e5 : 8;

const surface = d3.select("#lanes");
const whole = d3.scaleLinear().domain(extent);
const brushLayer = d3.select(svg("g", {}));

// A plain wheel scrolls the page, as it does everywhere else.
const zoom = d3
  .zoom()
  .scaleExtent([1, (extent[1] - extent[0]) / NARROWEST])
  .filter((event) => (event.type === "wheel" ? event.ctrlKey || event.metaKey : !event.button))
  .wheelDelta((event) => -Math.max(-50, Math.min(50, event.deltaY * (event.deltaMode ? 25 : 1))) / 70)
  .clickDistance(3)
  .on("zoom", ({ transform }) => {
    drawTimeline(transform.rescaleX(whole));
    if (!brushing) brushLayer.call(brush.move, timeline.x.domain().map(whole));
  });

let brushing = false;
const brush = d3.brushX().on("start brush end", ({ type, selection, sourceEvent }) => {
  if (!sourceEvent) return;
  brushing = type !== "end";
  if (selection && selection[1] > selection[0]) showWindow(...selection.map(whole.invert));
  else if (type === "end") showWindow(...extent);
});

function showWindow(from, to) {
  const length = Math.min(Math.max(to - from, NARROWEST), extent[1] - extent[0]);
  const start = Math.min(Math.max((from + to - length) / 2, extent[0]), extent[1] - length);
  const scale = (extent[1] - extent[0]) / length;
  surface.call(zoom.transform, d3.zoomIdentity.translate(GUTTER - scale * whole(start), 0).scale(scale));
}

/** The most telling evidence, with the fault before it unless that would shrink the evidence to nothing. */
function showEvidence() {
  if (!chiefFinding) return showWindow(...extent);
  const evidence = findings.filter((finding) => finding.rank < 5);
  const first = d3.min(evidence, (finding) => finding.from);
  const to = d3.max(evidence, (finding) => finding.to);
  const least = chiefCheck.counterexample ? NARROWEST : 1e9;
  const fault = faults.findLast((fault) => fault.time <= first);
  const from = fault && first - fault.time < 3 * Math.max(to - first, least) ? fault.time : first;
  const margin = 0.2 * Math.max(to - from, least);
  showWindow(from - margin, to + margin);
}

function zoomBy(factor) {
  const [from, to] = timeline.x.domain();
  const centre = view.pinned > from && view.pinned < to ? view.pinned : (from + to) / 2;
  showWindow(centre - (centre - from) / factor, centre + (to - centre) / factor);
}

function panBy(windows) {
  const [from, to] = timeline.x.domain();
  showWindow(from + windows * (to - from), to + windows * (to - from));
}

function reveal(item) {
  const [from, to] = timeline.x.domain();
  if (item.from < from || item.from > to) panBy((item.from - from) / (to - from) - 0.5);
}

/** Selects a neighbour of the selection: along its lane, or at the same time in another. */
function step(along, across) {
  const { lanes } = timeline;
  const current = laneOf(view.selection);
  const lane = current ? lanes[lanes.indexOf(current) + across] : lanes[0];
  if (!lane) return;
  if (lane === current) {
    const next = lane.items[lane.items.indexOf(view.selection) + along];
    if (next) jumpTo(next);
    return;
  }
  const nearest = d3.least(lane.items, (item) => Math.max(0, item.from - view.pinned, view.pinned - item.to + 1));
  const time = Math.min(Math.max(view.pinned, nearest.from), nearest.to);
  select(nearest, time);
  reveal({ from: time });
}

const KEYS = {
  ArrowLeft: (event) => (event.shiftKey ? panBy(-0.25) : step(-1, 0)),
  ArrowRight: (event) => (event.shiftKey ? panBy(0.25) : step(1, 0)),
  ArrowUp: () => step(0, -1),
  ArrowDown: () => step(0, 1),
  "+": () => zoomBy(2),
  "=": () => zoomBy(2),
  "-": () => zoomBy(0.5),
  0: () => showWindow(...extent),
  Home: showEvidence,
  Enter: () => changes.call("logs"),
};

function layOut() {
  const [from, to] = timeline.x.domain();
  const right = Math.max(GUTTER + 1, byId("lanes").clientWidth - 16);
  const bounds = [
    [GUTTER, 0],
    [right, 16],
  ];
  whole.range([GUTTER, right]);
  zoom.extent(bounds).translateExtent(bounds);
  fill(
    byId("overview"),
    svg("text", { class: "name", x: GUTTER - 8, y: 8 }, "whole run"),
    box({ from: extent[0], to: extent[1] }, whole, 0, 16, "track"),
    networkBands.map((band) => box(band, whole, 5, 6, `mark ${band.look}`)),
    faults.map((fault) => box(fault, whole, 4, 8, "mark fault")),
    findings.map((finding) => svg("circle", { class: "mark finding", cx: whole(finding.from), cy: 8, r: 4 })),
    brushLayer.call(brush.extent(bounds)).node(),
  );
  showWindow(from, to);
}

const timeAt = (event) => timeline.x.invert(Math.max(GUTTER, d3.pointer(event)[0]));

function showTip(item, event) {
  const tip = fill(byId("tip"), item?.title);
  tip.hidden = !item;
  if (item)
    tip.style.translate = `${Math.min(event.clientX + 12, innerWidth - tip.offsetWidth)}px ${event.clientY + 16}px`;
}

export function startTimeline() {
  surface
    .call(zoom)
    .on("pointermove", (event) => {
      moveTo(timeAt(event));
      showTip(event.buttons ? undefined : itemAt(d3.pointer(event)), event);
    })
    .on("pointerleave", () => {
      moveTo(view.pinned);
      showTip();
    })
    .on("click", (event) => {
      const time = Math.min(timeAt(event), extent[1]);
      const item = itemAt(d3.pointer(event)) ?? { from: time, to: time, title: "This instant" };
      select(item, Math.min(Math.max(time, item.from), item.to));
      byId("lanes").focus({ preventScroll: true });
    })
    .on("keydown", (event) => {
      if (!Object.hasOwn(KEYS, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      KEYS[event.key](event);
    });
  byId("zoom-in").onclick = () => zoomBy(2);
  byId("zoom-out").onclick = () => zoomBy(0.5);
  byId("zoom-all").onclick = () => showWindow(...extent);
  byId("zoom-finding").onclick = showEvidence;
  byId("zoom-finding").hidden = !chiefFinding;
  byId("groups").hidden = groups.length < 2;
  byId("group").onchange = (event) => showGroup(event.target.value);
  fill(
    byId("group"),
    groups.map((group) => el("option", { value: group, selected: group === view.group }, group)),
  );
  changes.on("reveal", (item) => {
    reveal(item);
    byId("lanes").scrollIntoView({ block: "nearest" });
  });
  layOut();
  showEvidence();
  window.addEventListener("resize", layOut);
}
