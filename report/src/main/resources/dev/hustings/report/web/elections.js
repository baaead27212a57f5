// A card for each term: who stood, who voted for whom, and what came of it.
import { byId, el, fill, svg } from "./dom.js";
import { listed, number } from "./format.js";
import { conditionAt, networkBands } from "./network.js";
import { ring } from "./ring.js";
import { careers, stretchAt } from "./roles.js";
import { moment, systems } from "./run.js";
import { badge } from "./summary.js";
import { elections } from "./terms.js";
import { changes, jumpTo, logsButton, view } from "./view.js";

const CARDS = 10;

let terms = [];
let firstCard = 0;

function drawVotes({ system, leaders, candidates, voters, title, from }) {
  const height = system.nodes.length > 9 ? 200 : 120;
  const layout = ring(system.nodes, 200, height, 14);
  const look = (node) => {
    if (candidates.includes(node)) return leaders.includes(node) ? "leader" : "candidate";
    const then = stretchAt(careers().get(node).stretches, from).look;
    const voted = candidates.some((candidate) => voters(candidate).includes(node));
    return !voted && (then === "down" || then === "paused") ? then : "follower";
  };
  const arrows = candidates
    .filter((candidate) => layout.at.has(candidate))
    .flatMap((candidate) => voters(candidate).map((voter) => [voter, candidate]))
    .filter(([voter, candidate]) => voter !== candidate);
  return svg(
    "svg",
    { viewBox: `0 0 200 ${height}`, role: "img", "aria-label": title },
    arrows.map(([voter, candidate]) => layout.line(voter, candidate, { class: "vote" })),
    system.nodes.map((node) => layout.node(node, look(node))),
  );
}

/** A box for each vote that a majority needs, holding the voter's name if it was cast. */
function drawBallots({ candidates, voters, majority }) {
  const rows = candidates.map((candidate) => {
    const cast = voters(candidate);
    const boxes = d3.range(Math.max(majority, cast.length)).map((i) => el("span", { class: "ballot" }, cast[i]));
    const count = el("td", { class: "count" }, cast.length < majority ? `${majority - cast.length} short` : "majority");
    return el("tr", {}, el("th", {}, `for ${candidate}`), el("td", {}, boxes), count);
  });
  return el("table", { class: "ballots" }, rows);
}

function drawCard(election) {
  const { system, term, tone, outcome, title, doubleVoters } = election;
  const name = `${systems.length > 1 ? `${system.name}: ` : ""}${term === undefined ? "New leader" : `Term ${term}`}`;
  const when = { type: "button", class: "link", onclick: () => jumpTo(election) };
  return el(
    "article",
    { class: `term ${tone}` },
    el("h3", {}, name, badge(tone, outcome)),
    drawVotes(election),
    election.seesVotes && drawBallots(election),
    el("p", {}, title, doubleVoters.length > 0 && el("b", {}, ` ${listed(doubleVoters)} voted more than once.`)),
    el("p", { class: "hint" }, conditionAt(networkBands, election.from)?.title),
    el("p", {}, el("button", when, moment(election.from)), " ", logsButton(election)),
  );
}

function showCards(first) {
  firstCard = Math.max(0, Math.min(first, terms.length - CARDS));
  const shown = terms.slice(firstCard, firstCard + CARDS);
  const tally = d3.groups(terms, (term) => term.outcome).map(([outcome, all]) => `${outcome}: ${number(all.length)}`);
  fill(byId("terms"), shown.map(drawCard));
  fill(
    byId("tally"),
    `${firstCard + 1} to ${firstCard + shown.length} of ${number(terms.length)} (${tally.join(", ")})`,
  );
  byId("earlier").disabled = firstCard === 0;
  byId("later").disabled = firstCard + CARDS >= terms.length;
}

/** Turns to the election in force at the selection, unless it is on show. */
function followSelection() {
  const current = terms.findLastIndex((term) => term.from <= view.pinned);
  if (current < firstCard || current >= firstCard + CARDS) showCards(current - 3);
}

function loadTerms() {
  terms = elections();
  byId("elections").hidden = terms.length === 0;
  byId("primer").hidden = terms.every((election) => election.term === undefined);
  showCards(0);
}

export function startElections() {
  byId("earlier").onclick = () => showCards(firstCard - CARDS);
  byId("later").onclick = () => showCards(firstCard + CARDS);
  changes.on("selection.elections", followSelection).on("group.elections", loadTerms);
  loadTerms();
}
