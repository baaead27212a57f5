// What the reader is looking at. Each part of the page redraws itself when its piece of this changes.
import { el } from "./dom.js";
import { chiefFinding, eventsOf, extent, groups } from "./run.js";

/** "reveal" asks the timeline to bring an item into view, and "logs" asks for the log at the selection. */
export const changes = d3.dispatch("instant", "selection", "group", "reveal", "logs");

function groupOfFinding() {
  const claims = eventsOf("observation").filter((event) => event.group && chiefFinding?.nodes.includes(event.node));
  return d3.least(claims, (event) => Math.abs(event.time - chiefFinding.from))?.group;
}

export const view = {
  /** The time that the diagram shows: under the pointer, or else the pinned one. */
  instant: extent[1],
  pinned: extent[1],
  selection: undefined,
  group: groupOfFinding() ?? groups[0],
};

export function moveTo(time) {
  view.instant = Math.min(Math.max(time, extent[0]), extent[1]);
  changes.call("instant");
}

/** An item is anything with a from, a to and a title. */
export function select(item, time = item.from) {
  view.selection = item;
  view.pinned = time;
  moveTo(time);
  changes.call("selection");
}

export function jumpTo(item) {
  select(item);
  changes.call("reveal", null, item);
}

export function showGroup(group) {
  view.group = group;
  changes.call("group");
}

export const inGroup = (observation) => observation.group === undefined || observation.group === view.group;

export function logsButton(item, time = item.from) {
  const onclick = () => {
    if (view.selection !== item) select(item, time);
    changes.call("logs");
  };
  return el("button", { type: "button", class: "link to-logs", onclick }, "logs");
}
