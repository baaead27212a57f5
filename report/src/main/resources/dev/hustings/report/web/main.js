// Starts each part of the page, and opens it on the evidence.
import { startTimeline } from "./controls.js";
import { startCounterexamples } from "./counterexample.js";
import { byId, el, fill, svg } from "./dom.js";
import { startElections } from "./elections.js";
import { startInstant } from "./instant.js";
import { startLeaderless } from "./leaderless.js";
import { startLogs } from "./logs.js";
import { ratesHeight } from "./rates.js";
import { chiefCheck, chiefFinding, crowded, nodes, run } from "./run.js";
import { startSummary } from "./summary.js";
import { select } from "./view.js";

function drawLegend() {
  const swatch = (className, d = "M1,1h14v10h-14z") =>
    svg("svg", { width: 16, height: 12 }, svg("path", { class: className, d }));
  const roles = [
    ...["leader", "candidate", "follower", "paused", "down"].map((look) => [swatch(`mark ${look}`), look]),
    [swatch("mark skew", "M1,4h14v4h-14z"), "clock or disk"],
  ];
  const results = [
    [swatch("mark ok"), "ok"],
    [swatch("mark fail", "M0,6h11m-3,-3l6,6m0,-6l-6,6"), "failed"],
    [swatch("mark info"), "unknown"],
    ...(run.operations.gaps.length > 0 ? [[swatch("mark omitted"), "left out"]] : []),
  ];
  const plots = [
    [swatch("plot unanswered"), "not ok"],
    [swatch("plot mean", "M0,6h16"), "mean latency"],
    [swatch("plot slowest"), "slowest"],
  ];
  const entries = [
    nodes.length > 0 && roles,
    run.operations.total + run.probes.total > 0 && results,
    ratesHeight > 0 && plots,
  ];
  fill(
    byId("legend"),
    entries
      .filter(Boolean)
      .flat()
      .map((entry) => el("li", {}, entry)),
  );
}

function drawNavigation() {
  const sections = [...document.querySelectorAll("main > section:not([hidden], #leaderless)")];
  fill(
    byId("sections"),
    sections.map(({ id }) => el("a", { href: `#${id}` }, `${id[0].toUpperCase()}${id.slice(1)} ↓`)),
  );
}

document.body.classList.toggle("crowded", crowded);
startCounterexamples();
startElections();
startLeaderless();
startLogs();
drawNavigation();
startSummary();
startInstant();
drawLegend();
startTimeline();
if (chiefFinding) select(chiefFinding, chiefCheck.counterexample ? chiefFinding.from : chiefFinding.to);
document.body.dataset.ready = "";
