// The side of the timeline: the cluster at one instant, and the selected item in full.
import { byId, el, fill, svg } from "./dom.js";
import { clockBands, conditionAt, diskBands, networkBands } from "./network.js";
import { ring } from "./ring.js";
import { careers, stretchAt } from "./roles.js";
import { crowded, moment, nodes, period } from "./run.js";
import { changes, logsButton, view } from "./view.js";

const [DIAGRAM_WIDTH, DIAGRAM_HEIGHT] = [300, crowded ? 280 : 200];

function drawCluster() {
  const time = view.instant;
  const network = conditionAt(networkBands, time);
  const clients = network?.links.some((link) => link.from === "clients" || link.to === "clients");
  const names = clients ? [...nodes, "clients"] : nodes;
  const layout = ring(names, DIAGRAM_WIDTH, DIAGRAM_HEIGHT, 28);
  const states = nodes.map((node) => stretchAt(careers().get(node).stretches, time));
  const pairs = names.flatMap((a, i) => names.slice(i + 1).map((b) => [a, b]));
  const skews = [...clockBands.values(), ...diskBands.values()].flatMap((bands) => conditionAt(bands, time) ?? []);
  const leaders = states.filter((state) => state.role === "leader");
  const notes = [...leaders, network ?? { title: "Every link is up" }, ...skews];
  fill(byId("instant"), "The cluster at ", el("span", { class: "time" }, moment(time)));
  fill(
    byId("diagram"),
    svg(
      "svg",
      {
        viewBox: `0 0 ${DIAGRAM_WIDTH} ${DIAGRAM_HEIGHT}`,
        role: "img",
        "aria-label": states.map((state) => state.title).join("; "),
      },
      pairs.map(([a, b]) => drawLink(layout, a, b, network)),
      states.map((state) => layout.node(state.node, state.look, state.caption)),
      clients && layout.node("clients", "running"),
    ),
    el(
      "ul",
      { class: "notes" },
      notes.map((note) => el("li", {}, note.title)),
    ),
  );
}

/** A cut link is dashed and crossed. Where only one direction is cut, an arrow shows the one that works. */
function drawLink(layout, a, b, network) {
  const [there, back] = [network?.harm(a, b), network?.harm(b, a)];
  if (there !== "cut" && back !== "cut") return layout.line(a, b, { class: there || back ? "wire slow" : "wire" });
  if (there !== back) return layout.line(...(there === "cut" ? [b, a] : [a, b]), { class: "wire one-way" });
  const [x, y] = d3.interpolate(layout.at.get(a), layout.at.get(b))(0.5);
  return [
    layout.line(a, b, { class: "wire cut" }),
    !crowded && svg("path", { class: "cross", d: `M${x - 3},${y - 3}l6,6m0,-6l-6,6` }),
  ];
}

function drawSelection() {
  const item = view.selection;
  if (!item) return fill(byId("selected"), el("p", { class: "hint" }, "Click anything on the timeline."));
  fill(
    byId("selected"),
    el("p", {}, el("b", {}, item.title)),
    el("p", {}, period(item), " ", logsButton(item)),
    item.detail && el("p", {}, el("code", {}, item.detail)),
  );
}

export function startInstant() {
  changes.on("selection.instant", drawSelection);
  drawSelection();
  byId("cluster").hidden = nodes.length === 0;
  if (nodes.length === 0) return;
  changes.on("instant.diagram group.diagram", drawCluster);
  drawCluster();
}
