// The distribution of the stretches in which the cluster had no leader.
import { byId, el, fill, svg } from "./dom.js";
import { duration } from "./format.js";
import { leaderlessItems } from "./lanes.js";
import { run, systems } from "./run.js";
import { changes, jumpTo } from "./view.js";

const lengthOf = (stretch) => stretch.to - stretch.from;

function drawHistogram(lengths, timeout) {
  const x = d3.scaleLinear([0, 1.01 * Math.max(d3.max(lengths), timeout)], [40, 620]).nice(24);
  const bins = d3.bin().domain(x.domain()).thresholds(x.ticks(24))(lengths);
  const y = d3.scaleLinear([0, d3.max(bins, (bin) => bin.length)], [100, 28]);
  const axis = d3.select(svg("g", { transform: "translate(0,100)" })).call(
    d3
      .axisBottom(x)
      .ticks(8)
      .tickFormat((tick) => (tick ? duration(tick) : "0")),
  );
  const bars = bins
    .filter((bin) => bin.length > 0)
    .map(({ x0, x1, length }) => [
      svg("rect", { class: "mark leaderless", x: x(x0), width: x(x1) - x(x0), y: y(length), height: y(0) - y(length) }),
      svg("text", { class: "tick", x: x((x0 + x1) / 2), y: y(length) - 6 }, length),
    ]);
  return svg(
    "svg",
    { width: 660, height: 124, role: "img", "aria-label": "How many stretches had each length" },
    bars,
    svg("path", { class: "plumb", d: `M${x(timeout)},12V100` }),
    svg("text", { class: "tick", x: x(timeout), y: 6 }, "election timeout"),
    axis.node(),
  );
}

function drawLeaderless() {
  const stretches = leaderlessItems();
  byId("leaderless").hidden = stretches.length === 0;
  if (stretches.length === 0) return;
  const lengths = stretches.map(lengthOf);
  const longest = d3.greatest(stretches, lengthOf);
  const share = d3.format(".1%")(d3.sum(lengths) / (run.end - run.start || 1));
  fill(
    byId("distribution"),
    el(
      "p",
      {},
      `The cluster lacked a working leader ${lengths.length === 1 ? "once" : `${lengths.length} times`}, `,
      `for ${duration(d3.sum(lengths))} in all (${share} of the run). The median was ${duration(d3.median(lengths))}, `,
      "and the longest ",
      el("button", { type: "button", class: "link", onclick: () => jumpTo(longest) }, duration(lengthOf(longest))),
      longest.open ? ", which the end of the run cut off." : ".",
    ),
    drawHistogram(lengths, systems[0].electionTimeout),
  );
}

export function startLeaderless() {
  changes.on("group.leaderless", drawLeaderless);
  drawLeaderless();
}
