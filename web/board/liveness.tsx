import { useHubTool } from "../api/tools.ts";
import { Badge } from "../ui/badge.tsx";

// A supervisor that dies sends no event.
const RECHECK_MS = 15_000;

/** Whether a supervisor is running for this agent, in any project. */
export function Liveness({ id }: { id: string }) {
  const options = { changesWith: ["supervisor.", "member."], everyMs: RECHECK_MS };
  const agent = useHubTool("list_supervisors", {}, options).data?.agents.find((one) => one.id === id);
  if (!agent) return null;
  const { state, supervisors, seen_at: seen } = agent;
  if (state === "never_ran") return <Badge title="Start it with: precedent agent">Never started</Badge>;
  if (state === "stopped")
    return (
      <Badge tone="grey" title={`Last seen ${new Date(seen ?? "").toLocaleString()}`}>
        Stopped
      </Badge>
    );
  const isPaused = supervisors.every(({ paused }) => paused);
  const title = supervisors.map(({ machine, paused }) => [machine, paused].filter(Boolean).join(": ")).join("\n");
  return (
    <Badge tone={isPaused ? "amber" : "green"} title={title}>
      {isPaused ? "Paused" : "Running"}
    </Badge>
  );
}
