// Elections, as far as the nodes' own words show them.
import { listed } from "./format.js";
import { eventsOf, systems } from "./run.js";
import { inGroup } from "./view.js";

/** One for each term of each system in which someone stood, voted or led; without terms, one for each new leader. */
export function elections() {
  return systems
    .flatMap((system) => {
      const claims = eventsOf("observation").filter(
        (event) => event.kind !== "follower" && inGroup(event) && system.nodes.includes(event.node),
      );
      const placed = claims.filter((event) => event.term !== undefined || event.kind === "leader");
      return d3.groups(placed, (event) => event.term ?? event).map(([, events]) => election(system, events));
    })
    .sort((a, b) => a.from - b.from);
}

function election(system, events) {
  const nodesThat = (kind) => [...new Set(events.filter((event) => event.kind === kind).map((event) => event.node))];
  const leaders = nodesThat("leader");
  const cast = events.filter((event) => event.kind === "vote" && event.candidate !== undefined);
  const candidates = [...new Set([...nodesThat("candidate"), ...cast.map((vote) => vote.candidate), ...leaders])];
  const term = events[0].term;
  // Standing is voting for oneself, which few servers log.
  const own = [...nodesThat("candidate"), ...leaders].map((node) => ({ node, candidate: node }));
  const ballots = d3.rollup(
    [...own, ...cast],
    (votes) => [...new Set(votes.map((vote) => vote.node))],
    (vote) => vote.candidate,
  );
  const voters = (candidate) => ballots.get(candidate) ?? [];
  const result = {
    system,
    term,
    leaders,
    candidates,
    voters,
    majority: Math.floor(system.nodes.length / 2) + 1,
    seesVotes: term !== undefined && system.observes.includes("vote"),
    doubleVoters: system.nodes.filter((node) => candidates.filter((name) => voters(name).includes(node)).length > 1),
    from: events[0].time,
    to: (events.findLast((event) => event.kind === "leader") ?? events.at(-1)).time,
  };
  return { ...result, ...judge(result) };
}

function judge({ term, leaders, candidates, voters, majority, seesVotes }) {
  if (leaders.length > 1) {
    const title = `${listed(leaders)} each led term ${term}, which must never happen.`;
    return { outcome: `${leaders.length} leaders`, tone: "invalid", title };
  }
  if (leaders.length === 1) {
    const [leader] = leaders;
    const rivals = candidates.filter((name) => name !== leader);
    const won = term === undefined ? "took the lead" : `won term ${term}`;
    const short = seesVotes && voters(leader).length < majority ? " The logs show fewer votes than a majority." : "";
    const title = `${leader} ${won}${rivals.length > 0 ? ` against ${listed(rivals)}` : ""}.${short}`;
    return { outcome: "won", tone: "valid", title };
  }
  const unclaimed = candidates.find((name) => voters(name).length >= majority);
  if (unclaimed) {
    const title = `A majority voted for ${unclaimed} in term ${term}, but it did not take the lead: the votes may have been lost or late.`;
    return { outcome: "not taken up", tone: "skipped", title };
  }
  if (candidates.length > 1) {
    const title = `${listed(candidates)} stood in term ${term}. The votes split, and nobody won.`;
    return { outcome: "split vote", tone: "unknown", title };
  }
  const title = `${candidates[0] ?? "Someone"} stood in term ${term}, and too few nodes voted for it.`;
  return { outcome: "no majority", tone: "skipped", title };
}
