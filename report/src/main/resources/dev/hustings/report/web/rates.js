// Throughput and latency under the lanes. They count every operation, also those that the page left out.
import { svg } from "./dom.js";
import { duration } from "./format.js";
import { extent, run } from "./run.js";

const PLOT_HEIGHT = 33;
const PLOT_GAP = 7;

export const ratesHeight = run.timed && run.operations.total > 0 ? 2 * (PLOT_HEIGHT + PLOT_GAP) : 0;

const slices = run.operations.rates.rows.map(([index, ok, fail, info, latency, slowest]) => ({
  index,
  ok,
  bad: fail + info,
  latency,
  slowest,
}));

export const outcomes = Object.fromEntries(
  ["ok", "fail", "info"].map((type, i) => [type, d3.sum(run.operations.rates.rows, (row) => row[i + 1])]),
);

/** Slices joined until each bin is some pixels wide and holds enough operations for a rate to mean something. */
function binsIn(x) {
  const { width } = run.operations.rates;
  const [from, to] = x.domain();
  const least = Math.min((8 * (extent[1] - extent[0])) / run.operations.total, (to - from) / 10);
  const join = Math.ceil(Math.max(least, x.invert(4) - x.invert(0)) / width);
  const joined = d3.group(slices, (slice) => Math.floor(slice.index / join));
  const binOf = (time) => Math.floor((time - run.start) / width / join);
  return d3.range(binOf(from), binOf(to) + 1).flatMap((bin) => {
    const parts = joined.get(bin) ?? [];
    const sum = (name) => d3.sum(parts, (part) => part[name]);
    const perSecond = 1e9 / (join * width);
    const values = {
      ok: sum("ok") * perSecond,
      all: (sum("ok") + sum("bad")) * perSecond,
      mean: sum("latency") / sum("ok"),
      slowest: d3.max(parts, (part) => part.slowest),
    };
    const edge = (i) => x(Math.min(to, Math.max(from, run.start + i * join * width)));
    return [bin, bin + 1].map((i) => ({ ...values, x: edge(i) }));
  });
}

export function drawRates(x, top) {
  if (ratesHeight === 0) return [];
  const bins = binsIn(x);
  const answered = (bin) => bin.mean > 0;
  const rate = d3.scaleLinear([0, d3.max(bins, (bin) => bin.all) || 1], [top + PLOT_GAP + PLOT_HEIGHT, top + PLOT_GAP]);
  const latency = d3.scaleLog(
    [(d3.min(bins.filter(answered), (bin) => bin.mean) ?? 2e6) / 2, d3.max(bins, (bin) => bin.slowest) || 1e9],
    [top + ratesHeight, top + ratesHeight - PLOT_HEIGHT],
  );
  const across = (bin) => bin.x;
  const area = (look, y, name, defined = () => true) =>
    svg("path", { class: look, d: d3.area(across, y.range()[0], (bin) => y(bin[name])).defined(defined)(bins) ?? "" });
  return [
    area("plot unanswered", rate, "all"),
    area("plot answered", rate, "ok"),
    area("plot slowest", latency, "slowest", answered),
    svg("path", { class: "plot mean", d: d3.line(across, (bin) => latency(bin.mean)).defined(answered)(bins) ?? "" }),
    frame("ops/s", rate, x, ["0", d3.format(".3~s")(rate.domain()[1])]),
    frame("latency", latency, x, latency.domain().map(duration)),
  ];
}

function frame(name, y, x, [low, high]) {
  const [bottom, top] = y.range();
  const [left, right] = x.range();
  return [
    svg("path", { class: "grid", d: `M${left},${bottom}H${right}` }),
    svg("text", { class: "name", x: left - 8, y: (top + bottom) / 2 }, name),
    svg("text", { class: "bound", x: left - 8, y: top + 4 }, high),
    svg("text", { class: "bound", x: left - 8, y: bottom - 4 }, low),
  ];
}
