// All nodes' logs and the faults on one clock. Only the rows in view exist as elements.
import { byId, el, fill } from "./dom.js";
import { counted, number } from "./format.js";
import { faults, moment, run } from "./run.js";
import { changes, select, view } from "./view.js";

const ROW_HEIGHT = 18;

const logLines = [
  ...faults.map((fault) => ({ time: fault.time, text: `▼ ${fault.text}`, look: "step" })),
  ...run.logs.flatMap(({ node, rows }) =>
    rows.map(([time, line, text]) =>
      typeof text === "string"
        ? { time, node, line, text }
        : { time, node, text: `⋯ ${counted(text, "line")} left out, from line ${line} of ${node}.log`, look: "gap" },
    ),
  ),
].sort((a, b) => a.time - b.time);

let listedLines = logLines;
let sought;
let currentLine;

function highlighted(text) {
  return sought ? text.split(sought).map((part, i) => (i % 2 ? el("mark", {}, part) : part)) : text;
}

function selectLine(line) {
  const title = line.line ? `${line.node}.log, line ${line.line}` : line.text;
  select({ from: line.time, to: line.time, title, detail: line.line && line.text, logLine: line });
}

function drawLines() {
  const first = Math.floor(byId("log").scrollTop / ROW_HEIGHT);
  const rows = listedLines.slice(first, first + byId("log").clientHeight / ROW_HEIGHT + 2).map((line) =>
    el(
      "div",
      {
        class: `line ${line.look ?? ""} ${line === currentLine ? "current" : ""}`,
        onclick: () => getSelection().isCollapsed && selectLine(line),
      },
      el("span", { class: "time" }, moment(line.time)),
      el("b", {}, line.node),
      el("span", {}, highlighted(line.text)),
    ),
  );
  byId("lines").style.cssText = `height: ${listedLines.length * ROW_HEIGHT}px; padding-top: ${first * ROW_HEIGHT}px`;
  fill(byId("lines"), rows);
}

/** The line that an item quotes, which was read a little before the item was recorded; or else the next line. */
function lineOf({ logLine, node, nodes = [node], from, title, detail } = {}) {
  if (listedLines.includes(logLine)) return listedLines.indexOf(logLine);
  const firstFrom = (time) => d3.bisector((line) => line.time).left(listedLines, time);
  const quoted = (line) =>
    nodes.includes(line.node) && line.text && (line.text === detail || title.endsWith(line.text));
  const start = title ? firstFrom(from - 1e9) : 0;
  const own = title ? listedLines.slice(start, firstFrom(from + 1e6)).findLastIndex(quoted) : -1;
  // Lines are stamped in whole microseconds.
  return own >= 0 ? start + own : Math.min(firstFrom(view.pinned - 999), listedLines.length - 1);
}

function scrollToSelection() {
  const index = lineOf(view.selection);
  currentLine = listedLines[index];
  drawLines();
  const log = byId("log");
  const top = index * ROW_HEIGHT;
  if (!view.selection?.logLine || top < log.scrollTop || top > log.scrollTop + log.clientHeight - 2 * ROW_HEIGHT) {
    log.scrollTop = top - log.clientHeight / 3;
    drawLines();
  }
}

function filterLines() {
  const text = byId("search").value;
  const node = byId("source").value;
  sought = text && new RegExp(`(${text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})`, "i");
  listedLines = logLines.filter(
    (line) => (!node || !line.node || line.node === node) && (!sought || sought.test(line.text)),
  );
  const kept = logLines.filter((line) => line.line).length;
  const total = d3.sum(run.logs, (log) => log.total);
  const all = kept < total ? `${number(kept)} lines kept, of ${number(total)}` : counted(total, "line");
  fill(byId("matches"), sought || node ? `${number(listedLines.filter((line) => line.line).length)} of ${all}` : all);
  scrollToSelection();
}

function stepLine(event, by) {
  const next = listedLines[listedLines.indexOf(currentLine) + by];
  event.preventDefault();
  if (next) selectLine(next);
}

export function startLogs() {
  document.body.classList.toggle("no-logs", run.logs.length === 0);
  if (run.logs.length === 0) return;
  byId("logs").hidden = false;
  byId("source").append(...run.logs.map(({ node }) => el("option", { value: node }, node)));
  const links = run.logs.map(({ node }) => [" ", el("a", { href: `nodes/${encodeURIComponent(node)}.log` }, node)]);
  fill(byId("files"), "Whole files:", links);
  byId("search").oninput = filterLines;
  byId("source").onchange = filterLines;
  byId("search").onkeydown = (event) => event.key === "Enter" && stepLine(event, event.shiftKey ? -1 : 1);
  byId("log").onscroll = drawLines;
  byId("log").addEventListener("keydown", (event) => {
    if (event.key === "ArrowUp" || event.key === "ArrowDown") stepLine(event, event.key === "ArrowUp" ? -1 : 1);
  });
  changes.on("selection.logs", scrollToSelection).on("logs", () => {
    byId("search").value = "";
    byId("source").value = "";
    filterLines();
    byId("log").focus();
  });
  filterLines();
}
