// Draws a lane's items. Shapes of one look share a path, and those within a pixel of each other are merged, so the
// work for the browser depends on the lane's width and not on how much it holds.
import { svg } from "./dom.js";
import { clipped } from "./format.js";

const CHARACTER_WIDTH = 6.1;

/** Later looks are painted over earlier ones, so that the rare and telling stay visible when zoomed out. */
const ON_TOP = ["ok", "info", "candidate", "leader"];

export function visible(items, x) {
  const [from, to] = x.domain();
  return items.filter((item) => item.to >= from && item.from <= to);
}

/** An item's left and right edges on screen. It is never thinner than can be seen. */
export function edges(item, x) {
  const [min, max] = x.range();
  const left = Math.max(min, x(item.from));
  return [left, Math.max(left + 1.5, Math.min(max, x(item.to)))];
}

export function box(item, x, top, height, className) {
  const [left, right] = edges(item, x);
  return svg("rect", { class: className, x: left, y: top, width: right - left, height });
}

export function drawLane(lane, x) {
  const draw = { findings: drawFindings, steps: drawSteps, strip: drawStrip }[lane.kind] ?? drawBars;
  return draw(visible(lane.items, x), lane, x);
}

function drawBars(items, { y, height }, x) {
  const looks = d3.groups(items, (item) => item.look).sort(([a], [b]) => ON_TOP.indexOf(a) - ON_TOP.indexOf(b));
  const paths = looks.map(([look, alike]) => {
    const inset = height < 6 ? 0.5 : 1;
    const shapes = merged(alike, x).map(([left, right]) => {
      const bar = `M${left},${y + inset}H${right}v${height - 2 * inset}H${left}z`;
      const arm = right >= x.range()[1] ? 0 : height < 13 ? 2 : 3;
      return look === "fail" ? crosses(left, right, y + height / 2, arm) : bar;
    });
    return svg("path", { class: `mark ${look}`, d: shapes.join("") });
  });
  return [paths, height >= 13 && items.map((item) => item.labels && barLabel(item, x, y + height / 2))];
}

function merged(items, x) {
  const runs = [];
  for (const item of items) {
    const [left, right] = edges(item, x);
    const last = runs.at(-1);
    // Failures share a cross only while they would overlap, or many short ones would look like one long one.
    const touches = last && (item.look === "fail" ? right < last[0] + 8 : left < last[1] + 0.5);
    if (touches && right - left < 8) last[1] = Math.max(last[1], right);
    else runs.push([left, right]);
  }
  return runs;
}

/** A line that ends in a cross. */
function crosses(left, right, middle, arm) {
  return `M${left},${middle}H${right}m${-arm},${-arm}l${2 * arm},${2 * arm}m0,${-2 * arm}l${-2 * arm},${2 * arm}`;
}

function barLabel(item, x, middle) {
  const [left, right] = edges(item, x);
  const room = Math.floor((right - left - 7) / CHARACTER_WIDTH);
  const text = item.labels.find((label) => label.length <= room) ?? (room > 6 && clipped(item.labels[0], room));
  return text && svg("text", { class: `label ${item.look}`, x: left + 3, y: middle }, text);
}

/** Underlines a node's lane, with a tag at the end of each band that has room for one beside the lane's own label. */
function drawStrip(items, { y, height }, x) {
  return items.map((item) => {
    const [left, right] = edges(item, x);
    const width = item.tag.length * CHARACTER_WIDTH + 4;
    return [
      box(item, x, y - 1, height - 1, "mark skew"),
      right - left > width + 110 && [
        svg("rect", { class: "mark slow", x: right - width, y: y - 14, width, height: 13 }),
        svg("text", { class: "label what", x: right - width / 2, y: y - 7.5 }, item.tag),
      ],
    ];
  });
}

/** A flag at each step, with as much of its text as fits before the next. */
function drawSteps(items, { y, height }, x) {
  const flags = d3.groups(items, (item) => Math.round(x(item.from) / 6)).map(([, near]) => near);
  return flags.map((near, i) => {
    const left = x(near[0].from);
    const room = Math.floor(((flags[i + 1] ? x(flags[i + 1][0].from) : x.range()[1]) - left - 12) / CHARACTER_WIDTH);
    const text = clipped(near.map((item) => item.title).join("; "), room);
    return [
      svg("path", { class: `mark ${near[0].look}`, d: `M${left - 4},${y + 4}h8l-4,${height - 6}z` }),
      room > 3 && svg("text", { class: "label", x: left + 7, y: y + height / 2 }, text),
    ];
  });
}

/** Where each piece of evidence has its number: nudged apart where they would hide each other. */
export function badgePlaces(items, x) {
  let last = x.range()[0] - 9;
  return items.map((item) => {
    last = Math.max(edges(item, x)[0], last + 17);
    return last;
  });
}

function drawFindings(items, { y, height }, x) {
  const middle = y + height / 2 - 1;
  const spans = items.map((item) => box(item, x, y + height - 4, 3, "mark finding"));
  const badges = badgePlaces(items, x).map((place, i) => [
    svg("circle", { class: "mark finding", cx: place, cy: middle, r: 8 }),
    svg("text", { class: "ordinal", x: place, y: middle }, items[i].ordinal),
  ]);
  return [spans, badges];
}
