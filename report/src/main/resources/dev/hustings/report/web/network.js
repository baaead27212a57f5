// The conditions that faults leave in force: on links, clocks and disks.
import { counted, duration, words } from "./format.js";
import { eventsOf, extent, faults, nodes } from "./run.js";

/** Each event's condition lasts until the next one's. Those that are described as nothing are left out. */
function conditions(events, describe) {
  return events.flatMap((event, i) => {
    const description = describe(event);
    return description ? [{ from: event.time, to: events[i + 1]?.time ?? extent[1], ...description }] : [];
  });
}

export const conditionAt = (bands, time) =>
  bands.find((band) => band.from <= time && (time < band.to || band.to === extent[1]));

export const networkBands = conditions(eventsOf("network"), (event) => {
  const links = event.links.map(([from, to, cut, loss, delay, degraded]) => {
    const harms = [delay && `+${duration(delay)}`, loss && `${d3.format(".2~%")(loss)} loss`, degraded && "degraded"];
    return { from, to, harm: cut ? "cut" : harms.filter(Boolean).join(", ") };
  });
  if (links.length === 0) return undefined;
  const harms = d3.index(links, (link) => `${link.from} ${link.to}`);
  const harm = (from, to) => harms.get(`${from} ${to}`)?.harm;
  const split = sides(links, harm);
  const rest = split ? links.filter((link) => link.harm !== "cut") : links;
  const text = [split, linksInWords(rest, harm)].filter(Boolean).join("; ");
  const look = links.some((link) => link.harm === "cut") ? "cut" : "slow";
  return { look, links, harm, labels: [text], title: `Network: ${text}` };
});

/** "n1 n2 | n3", if the cuts divide the nodes cleanly into sides. */
function sides(links, harm) {
  const cuts = links.filter((link) => link.harm === "cut");
  const sideOf = new Map(nodes.map((a) => [a, nodes.filter((b) => harm(a, b) !== "cut").join(" ")]));
  const clean =
    cuts.length > 0 &&
    cuts.every((link) => sideOf.has(link.from) && sideOf.has(link.to)) &&
    nodes.every((a) => nodes.every((b) => harm(a, b) === "cut" || sideOf.get(a) === sideOf.get(b)));
  return clean && [...new Set(sideOf.values())].join("  |  ");
}

function linksInWords(links, harm) {
  const mutual = (link) => harm(link.to, link.from) === link.harm;
  const once = links.filter((link) => !mutual(link) || link.from < link.to);
  return d3
    .groups(once, (link) => link.harm)
    .map(([harm, alike]) => {
      const names = alike.map((link) => `${link.from}${mutual(link) ? "↔" : "→"}${link.to}`);
      return `${harm}: ${names.length > 6 ? counted(names.length, "link") : names.join(" ")}`;
    })
    .join("; ");
}

function bandsByNode(type, inWords) {
  const describe = (event) => {
    const text = inWords(event);
    return (
      text && { node: event.node, look: "skew", tag: `${type} ${text}`, title: `${event.node}'s ${type}: ${text}` }
    );
  };
  return d3.rollup(
    eventsOf(type),
    (events) => conditions(events, describe),
    (event) => event.node,
  );
}

export const clockBands = bandsByNode("clock", ({ offset, rate }) =>
  [offset && `${offset < 0 ? "−" : "+"}${duration(Math.abs(offset))}`, rate !== 1 && `×${Number(rate.toPrecision(4))}`]
    .filter(Boolean)
    .join(", "),
);

export const diskBands = bandsByNode("disk", ({ condition }) => condition !== "healthy" && words(condition));

/** Jepsen records no conditions, but its nemeses pair start and stop, or start-x and stop-x. */
export function jepsenBands() {
  const started = new Map();
  const bands = [];
  for (const fault of faults) {
    const [, verb, what] = /^(start|stop)(.*)/.exec(fault.action) ?? [];
    const start = started.get(what);
    if (verb === "start") {
      started.set(what, { from: start?.from ?? fault.time, title: fault.text });
    } else if (start) {
      bands.push({ ...start, to: fault.time, look: "cut", labels: [start.title] });
      started.delete(what);
    }
  }
  return bands.sort((a, b) => a.from - b.from);
}
