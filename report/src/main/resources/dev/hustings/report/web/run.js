// The run's data, unpacked, and the facts about it that several parts of the page need.
import { byId } from "./dom.js";
import { duration, number } from "./format.js";

async function unpack() {
  const binary = atob(byId("data").textContent);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

export const run = await unpack();

/** Never empty, so that a scale over it is defined. */
export const extent = [run.start, Math.max(run.end, run.start + (run.timed ? 1e6 : 10))];

export const systems = run.header?.systems ?? [];

export const nodes = systems.flatMap((system) => system.nodes);

/** Too many nodes to draw at full size. */
export const crowded = nodes.length > 9;

const eventsByType = d3.group(run.events, (event) => event.type);

export const eventsOf = (type) => eventsByType.get(type) ?? [];

export const groups = [...new Set(eventsOf("observation").flatMap((event) => event.group ?? []))];

export const moment = (time, digits = 3) =>
  run.timed ? `${(time / 1e9).toFixed(digits)} s` : `event ${number(Math.round(time))}`;

export function period({ from, to }) {
  if (to <= from) return moment(from);
  return `${moment(from)} to ${moment(to)}${run.timed ? ` (${duration(to - from)})` : ""}`;
}

const OUTCOMES = { ok: "ok", fail: "failed", info: "outcome unknown", invoke: "never returned" };

export const operations = run.operations.rows.map(([index, from, length, process, type, text, key, node, error]) => ({
  index,
  from,
  to: from + length,
  process,
  type,
  node,
  look: type === "invoke" ? "info" : type,
  labels: [type === "ok" ? text : `${type === "fail" ? "✕" : "?"} ${text}`],
  get title() {
    const where = `${key === null ? "" : ` on key ${key}`}${node ? ` through ${node}` : ""}`;
    return `Process ${process}: ${text}${where}: ${OUTCOMES[type]}`;
  },
  detail: error,
}));

export const operationAt = (invocation) => operations[d3.bisector((op) => op.index).left(operations, invocation)];

/** The checks that kept the run from being valid. */
export const deciding = run.checks.filter((check) => check.verdict === run.verdict && run.verdict !== "valid");

export function evidenceOf(check) {
  const example = check.counterexample;
  if (!run.timed) {
    const entries = example ? [example.stuck, ...example.context] : [];
    return entries.map(({ invocation, text, note }) => {
      const { from, to } = operationAt(invocation);
      return { from, to, nodes: [], title: note ? `${text}: ${note}` : text };
    });
  }
  return check.evidence.map(({ from_ns: from, to_ns: to, nodes, text }) => ({ from, to, nodes, title: text }));
}

/** The evidence of the deciding checks, numbered in the order in which it happened. */
export const findings = deciding
  .flatMap((check) => evidenceOf(check).map((evidence, rank) => ({ ...evidence, check, rank })))
  .sort((a, b) => a.from - b.from)
  .map((finding, i) => ({ ...finding, ordinal: i + 1, look: "finding" }));

/** The most telling evidence of the check that the headline comes from. */
export const chiefFinding = d3.least(
  findings,
  (finding) =>
    finding.rank + (finding.check.summary === run.headline ? 0 : 1e3 * (1 + deciding.indexOf(finding.check))),
);

const effects = d3.group(eventsOf("effect"), (effect) => effect.fault);

export const faults = eventsOf("fault").map((fault) => {
  const counts = (effects.get(fault.id) ?? []).flatMap((effect) => Object.entries(effect.counts));
  return {
    ...fault,
    from: fault.time,
    to: fault.time,
    look: "fault",
    title: fault.text,
    tookEffect: counts.some(([, count]) => count > 0),
    detail: counts.map(([name, count]) => `${name}: ${number(count)}`).join(", "),
  };
});
