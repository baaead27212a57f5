// The timeline's lanes, top to bottom. A lane's items are in order of their start.
import { counted, words } from "./format.js";
import { clockBands, diskBands, jepsenBands, networkBands } from "./network.js";
import { careers } from "./roles.js";
import { crowded, eventsOf, faults, findings, nodes, operations, run } from "./run.js";
import { inGroup } from "./view.js";

const MAX_CLIENT_ROWS = 80;
const CLIENTS_HEIGHT = nodes.length > 0 ? 75 : 280;

export function buildLanes() {
  const lanes = [
    { name: "evidence", height: 20, items: findings, kind: "findings" },
    { name: "faults", height: 18, items: steps(), kind: "steps" },
    { name: run.header ? "network" : "", height: 18, items: run.header ? networkBands : jepsenBands(), shades: true },
    ...nodeLanes(),
    { name: "no leader", height: 14, items: leaderlessItems() },
    { name: "starved", height: 14, items: starvedItems() },
    { name: "probe", height: 12, items: probeItems(), gap: 4 },
    ...clientLanes(),
  ].filter((lane) => lane.items.length > 0);
  let y = 20;
  for (const lane of lanes) {
    lane.y = y + (lane.gap ?? 0);
    y = lane.y + lane.height;
  }
  return lanes;
}

const TURNS = { began: "ready", healed: "final heal", broke: "the harness failed" };

function steps() {
  const step = (event, title) => ({ from: event.time, to: event.time, look: "turn", title });
  const marks = eventsOf("mark")
    .filter((mark) => mark.turn !== "ended")
    .map((mark) => ({ ...step(mark, TURNS[mark.turn] ?? words(mark.turn)), detail: mark.text }));
  const expectations = eventsOf("expectation").map((event) => step(event, `${event.met ? "✓" : "✕"} ${event.text}`));
  return [...faults, ...marks, ...expectations].sort((a, b) => a.from - b.from);
}

function nodeLanes() {
  const height = crowded ? 15 : 20;
  return [...careers()].flatMap(([node, { stretches, late }], i) => [
    { name: node, node, height, items: [...stretches, ...late].sort((a, b) => a.from - b.from), gap: i ? 0 : 4 },
    ...[clockBands, diskBands].map((bands) => ({ name: "", height: 5, items: bands.get(node) ?? [], kind: "strip" })),
  ]);
}

export const leaderlessItems = () =>
  (run.leaderless ?? []).filter(inGroup).map((stretch) => ({
    ...stretch,
    look: "leaderless",
    title: `No working leader${stretch.open ? ", to the end of the run" : ""}`,
  }));

function starvedItems() {
  const title = "The machine was too busy to run the nodes on time";
  return eventsOf("starved").map(({ time, duration }) => ({ from: time - duration, to: time, look: "slow", title }));
}

function probeItems() {
  return run.probes.rows
    .map(([from, to, node, outcome, detail]) => {
      const look = { ok: "ok", failed: "fail", redirected: "redirected" }[outcome];
      return { from, to, node, look, detail, title: `The probe's write to ${node}: ${outcome}` };
    })
    .sort((a, b) => a.from - b.from);
}

/** A row for each client. A process whose outcome is unknown is replaced by another, which takes over its row. */
function clientLanes() {
  const lastOf = new Map(operations.map((op) => [op.process, op]));
  const rows = [];
  const rowOf = new Map();
  for (const op of operations) {
    if (!rowOf.has(op.process)) {
      const free = rows.find((row) => lastOf.get(row.at(-1).process) === row.at(-1) && row.at(-1).to <= op.from);
      if (!free && rows.length < MAX_CLIENT_ROWS) rows.push([]);
      rowOf.set(op.process, free ?? rows.at(-1));
    }
    rowOf.get(op.process).push(op);
  }
  const height = Math.min(15, Math.max(3, Math.floor(CLIENTS_HEIGHT / rows.length)));
  return rows.map((items, i) => ({ name: i ? "" : "clients", height, items, clients: true, gap: i ? 0 : 4 }));
}

export const gapItems = run.operations.gaps.map((gap) => ({
  ...gap,
  look: "omitted",
  labels: [`${counted(gap.count, "operation")} left out`, "left out"],
}));
