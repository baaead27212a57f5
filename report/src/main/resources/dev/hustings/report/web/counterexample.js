// Operations that fit no order. They are drawn by the order of their ends, not to scale, since only order matters.
import { byId, el } from "./dom.js";
import { operationAt, period, run } from "./run.js";
import { jumpTo, logsButton } from "./view.js";

function drawCounterexample({ name, counterexample: { key, stuck, states, context } }) {
  const entries = d3.sort([...context, stuck], (entry) => entry.invocation);
  const settled = (entry) => operationAt(entry.invocation).look !== "info";
  const ends = d3.sort(
    entries.flatMap((entry) => (settled(entry) ? [entry.invocation, entry.completion] : entry.invocation)),
  );
  const share = (event) => (100 * ends.indexOf(event)) / ends.length;
  const rows = entries.map((entry) => {
    const op = operationAt(entry.invocation);
    const right = settled(entry) ? share(entry.completion) + 80 / ends.length : 100;
    const style = `margin-left: ${share(entry.invocation)}%; width: ${right - share(entry.invocation)}%`;
    const text = `${entry === stuck ? "✕ " : settled(entry) ? "" : "? "}${entry.text}`;
    const bar = { type: "button", class: `bar ${entry === stuck ? "stuck" : op.look}`, style, title: op.title };
    return el(
      "tr",
      {},
      el("td", {}, `process ${op.process}`, op.node && ` → ${op.node}`),
      el("td", { class: "order" }, el("button", { ...bar, onclick: () => jumpTo(op) }, text)),
      el("td", {}, entry === stuck ? el("b", {}, entry.note || "cannot be placed") : entry.note),
      el("td", { class: "when" }, period(op), " ", logsButton(op)),
    );
  });
  const heads = ["Client", "Order of events →", "Its part", "When"].map((head) => el("th", {}, head));
  return [
    el(
      "p",
      { class: "primer" },
      el("b", {}, `${name}${key === undefined ? "" : `, key ${key}`}. `),
      "Each operation must seem to happen at one instant within its bar. One marked ? has no known outcome, and may ",
      "happen at any later time, or never. No choice of instants explains ",
      el("code", {}, stuck.text),
      ".",
    ),
    el("table", {}, el("tr", {}, heads), rows),
    states.length > 0 &&
      el(
        "p",
        { class: "states" },
        "States that were possible where it had to happen: ",
        states.map((state) => el("code", {}, state)),
      ),
  ];
}

export function startCounterexamples() {
  for (const check of run.checks.filter((check) => check.counterexample)) {
    byId("counterexample").hidden = false;
    byId("counterexample").append(el("div", {}, drawCounterexample(check)));
  }
}
