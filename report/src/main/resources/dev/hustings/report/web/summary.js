// The top of the page: the verdict, what led to it, each check, and what the run covered.
import { byId, el, fill } from "./dom.js";
import { counted, duration, listed, number } from "./format.js";
import { outcomes } from "./rates.js";
import { chiefFinding, eventsOf, evidenceOf, faults, findings, moment, operations, run, systems } from "./run.js";
import { jumpTo, logsButton } from "./view.js";

const FAULTS_BEFORE = 8;
const GRAVITY = ["invalid", "unknown", "valid", "skipped"];

export const badge = (verdict, text = verdict) => el("span", { class: `badge ${verdict}` }, text);

function drawVerdict() {
  document.body.classList.add(run.verdict);
  fill(byId("badge"), run.verdict);
  fill(byId("headline"), run.headline);
  fill(byId("command"), run.command);
  byId("repeat").hidden = !run.command;
  byId("copy").onclick = async () => {
    getSelection().selectAllChildren(byId("command"));
    try {
      await navigator.clipboard.writeText(run.command);
      fill(byId("copy"), "Copied");
    } catch {
      fill(byId("copy"), "Selected: press Ctrl+C");
    }
  };
}

function eventRow(item) {
  return el(
    "li",
    { class: item.ordinal ? "event evidence" : "event" },
    el("span", { class: item.ordinal ? "ordinal" : "flag" }, item.ordinal ?? (item.look === "fault" ? "▼" : "•")),
    el("button", { type: "button", class: "link time", onclick: () => jumpTo(item) }, moment(item.from)),
    el(
      "span",
      {},
      item.title,
      run.timed && item.to - item.from > 1e8 && ` (${duration(item.to - item.from)})`,
      " ",
      logsButton(item),
    ),
  );
}

/** The evidence among the last faults before it or, without evidence, every fault. */
function drawStory() {
  const story = byId("story");
  const until = faults.filter((fault) => fault.time <= (d3.max(findings, (finding) => finding.to) ?? Infinity));
  const list = (from) => {
    const more = el("button", { type: "button", class: "link", onclick: () => list(0) }, counted(from, "earlier step"));
    fill(
      story,
      from > 0 && el("li", {}, more),
      until.length === 0 && el("li", { class: "hint" }, `No fault is recorded${chiefFinding ? " before this" : ""}.`),
      d3.sort([...until.slice(from), ...findings], (item) => item.from).map(eventRow),
    );
  };
  if (!chiefFinding) return list(0);
  // As many faults as fit, but always the one that came just before the most telling evidence.
  const latest = until.findLastIndex((fault) => fault.time <= chiefFinding.from);
  let from = Math.max(0, latest - FAULTS_BEFORE);
  do list(from);
  while (story.scrollHeight > story.clientHeight && ++from <= latest);
}

function drawChecks() {
  const checks = d3.sort(run.checks, (check) => GRAVITY.indexOf(check.verdict));
  fill(
    byId("checks"),
    checks.map((check) =>
      el(
        "details",
        { class: `check ${check.verdict}` },
        el("summary", {}, badge(check.verdict), el("b", {}, check.name), el("span", {}, check.summary)),
        el("ul", {}, evidenceOf(check).map(eventRow)),
      ),
    ),
  );
}

function faultsInWords() {
  const kinds = d3.groups(
    faults.filter((fault) => fault.kind),
    (fault) => fault.kind,
  );
  const texts = kinds.map(([kind, alike]) => {
    const idle = alike.filter((fault) => !fault.tookEffect).length;
    return `${alike.length}\u00a0${kind}${idle > 0 ? ` (${idle}\u00a0with no effect seen)` : ""}`;
  });
  return texts.join(", ") || (faults.length > 0 ? counted(faults.length, "step") : "none recorded");
}

function leftOut() {
  const lines = d3.sum(run.logs, (log) => d3.sum(log.rows, ([, , text]) => (typeof text === "number" ? text : 0)));
  const parts = [
    [run.operations.total - operations.length, "operation"],
    [run.probes.total - run.probes.rows.length, "probe"],
    [lines, "log line"],
  ].flatMap(([count, noun]) => (count > 0 ? counted(count, noun) : []));
  return parts.length > 0 && `${listed(parts)}, the farthest from the ${chiefFinding ? "evidence and " : ""}faults`;
}

function drawCovered() {
  const { total } = run.operations;
  const leaders = new Set(
    eventsOf("observation").flatMap((e) => (e.kind === "leader" ? `${e.node} ${e.group} ${e.term ?? e.time}` : [])),
  );
  const outcome = `${number(outcomes.ok)} ok, ${number(outcomes.fail)} failed, ${number(outcomes.info)} unknown`;
  const cutShort = run.header && !eventsOf("mark").some((mark) => mark.turn === "ended");
  const facts = {
    Run: `${run.name}${run.timed ? `, ${duration(run.end - run.start)}` : ""}${cutShort ? ", cut short" : ""}`,
    Seed: run.header?.seed,
    Started: run.header && d3.utcFormat("%Y-%m-%d %H:%M:%S UTC")(run.header.startedAt),
    Nodes: systems.map((system) => `${system.nodes.length} × ${system.name}`).join(", "),
    Faults: faultsInWords(),
    Leaders: leaders.size > 0 && `${number(leaders.size)} elected`,
    Operations: total > 0 ? outcome : "none",
    "Left out": leftOut(),
  };
  fill(
    byId("covered"),
    Object.entries(facts).map(([name, fact]) => fact && [el("dt", {}, name), el("dd", {}, fact)]),
  );
}

export function startSummary() {
  drawVerdict();
  drawChecks();
  drawCovered();
  drawStory();
}
