// Nodes in a ring: the layout that the cluster's diagram and the elections share.
import { svg } from "./dom.js";
import { clipped } from "./format.js";

export function ring(names, width, height, largest) {
  const radius = Math.min(largest, (1.3 * (width + height)) / 2 / (names.length + 2));
  const at = new Map(
    names.map((name, i) => {
      const angle = (2 * Math.PI * i) / names.length;
      const [across, down] = [width / 2 - radius - 2, height / 2 - radius - 2];
      return [name, [width / 2 + across * Math.sin(angle), height / 2 - down * Math.cos(angle)]];
    }),
  );
  return {
    at,
    radius,
    /** From one node's rim to another's. */
    line(from, to, attributes) {
      const [[x1, y1], [x2, y2]] = [at.get(from), at.get(to)];
      const rim = (radius + 1) / Math.hypot(x2 - x1, y2 - y1);
      const [dx, dy] = [(x2 - x1) * rim, (y2 - y1) * rim];
      return svg("path", { ...attributes, d: `M${x1 + dx},${y1 + dy}L${x2 - dx},${y2 - dy}` });
    },
    /** Of the lines under the name, a small node shows none. */
    node(name, look, lines = []) {
      const [x, y] = at.get(name);
      const shown = radius > 22 ? lines : [];
      const top = y - 5.5 * shown.length;
      return svg(
        "g",
        { "data-node": name },
        svg("circle", { class: `mark ${look}`, cx: x, cy: y, r: radius }),
        svg("text", { class: `label who ${look} ${radius < 12 ? "small" : ""}`, x, y: top }, clipped(name, 7)),
        shown.map((line, i) =>
          svg("text", { class: `label what ${look}`, x, y: top + 11 * (i + 1) }, clipped(line, 10)),
        ),
      );
    },
  };
}
