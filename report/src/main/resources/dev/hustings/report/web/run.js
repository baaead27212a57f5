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

const deciding = run.checks.filter(
  (check) => run.verdict !== "valid" && check.verdict === run.verdict && evidenceOf(check).length > 0,
);

/** The check whose evidence the page opens on. That of the others is under their names. */
export const chiefCheck = deciding.find((check) => check.summary === run.headline) ?? deciding[0];

/** Its evidence, numbered in the order in which it happened. The lower the rank, the more telling. */
export const findings = (chiefCheck ? evidenceOf(chiefCheck) : [])
  .map((evidence, rank) => ({ ...evidence, rank }))
  .sort((a, b) => a.from - b.from)
  .map((finding, i) => ({ ...finding, ordinal: i + 1, look: "finding" }));

export const chiefFinding = findings.find((finding) => finding.rank === 0);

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
