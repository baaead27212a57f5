// What each node was, stretch by stretch: its process's state, and the role and term that it last showed.
import { words } from "./format.js";
import { extent, nodes, run } from "./run.js";
import { inGroup, view } from "./view.js";

const ENDINGS = ["killed", "stopped", "powered-off", "exited"];

const careersByGroup = new Map();

/** For each node, its stretches in order, and the claims that were read only after their process had ended. */
export function careers() {
  if (!careersByGroup.has(view.group)) {
    const byNode = d3.group(
      run.events.filter((event) => event.type === "lifecycle" || (event.type === "observation" && inGroup(event))),
      (event) => event.node,
    );
    careersByGroup.set(view.group, new Map(nodes.map((node) => [node, career(node, byNode.get(node) ?? [])])));
  }
  return careersByGroup.get(view.group);
}

function career(node, events) {
  const stretches = [];
  const late = [];
  let state = { down: "not started", ended: 0 };
  const enter = (next, time, detail) => {
    const stretch = describe(node, next, time, extent[1], detail);
    const last = stretches.at(-1);
    state = next;
    if (last?.title === stretch.title) return;
    if (last) last.to = time;
    stretches.push(stretch);
  };
  enter(state, extent[0]);
  for (const event of events) {
    if (event.type === "lifecycle") {
      enter(afterChange(state, event), event.time);
    } else if (event.incarnation > state.ended) {
      enter(afterClaim({ ...state, down: undefined }, event), event.time, event.line);
    } else if (event.kind !== "vote") {
      late.push(describe(node, afterClaim({}, event), event.time, event.time, event.line));
    }
  }
  return { stretches, late };
}

function afterChange(state, { change, incarnation, exitCode }) {
  if (ENDINGS.includes(change)) {
    return { down: exitCode === undefined ? words(change) : `exited with ${exitCode}`, ended: incarnation };
  }
  if (change === "started") return { ...state, down: undefined, starting: true };
  return change === "ready" ? { ...state, starting: false } : { ...state, paused: change === "paused" };
}

function afterClaim(state, { kind, term = state.term, node, candidate }) {
  if (kind !== "vote") return { ...state, role: kind, term };
  // Many servers log only their vote on entering a term.
  return term === state.term ? state : { ...state, role: candidate === node ? "candidate" : "follower", term };
}

function describe(node, { down, paused, starting, role, term }, from, to, detail) {
  const doing = role ? `${role}${term === undefined ? "" : `, term ${term}`}` : starting ? "starting" : "running";
  const text = down ?? (paused ? `paused (${doing})` : doing);
  const look = down ? "down" : paused ? "paused" : (role ?? "running");
  const brief = role ? [`${role} ${term ?? ""}`, `${role[0].toUpperCase()}${term ?? ""}`] : [];
  const labels = [text, ...(down || paused ? [look] : brief)];
  const caption = role
    ? [paused ? "paused" : role, ...(term === undefined ? [] : [`term ${term}`])]
    : [text.split(" ")[0]];
  return {
    from,
    to,
    node,
    look,
    role,
    labels,
    caption: down ? down.split(/ (?:with )?/) : caption,
    title: `${node}: ${text}`,
    detail,
  };
}

/** The stretch that holds a time. */
export const stretchAt = (stretches, time) =>
  stretches[Math.max(0, d3.bisector((stretch) => stretch.from).right(stretches, time) - 1)];
