import { ScrollText } from "lucide-react";
import { useState } from "react";
import type { InputOf } from "../api/client.ts";
import { useAccount } from "../api/session.ts";
import { useHubTool } from "../api/tools.ts";
import { Badge } from "../ui/badge.tsx";
import { Select } from "../ui/form.tsx";
import { EndOfList, Row } from "../ui/list.tsx";
import { Page, useParameter } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";

export default function AuditPage() {
  const { projects } = useAccount();
  const [member, setMember] = useParameter("member");
  const [project, setProject] = useParameter("project");
  const members = useHubTool("list_members", { include_disabled: true }).data?.members ?? [];
  const choices = (all: { id: string; name: string }[]) => all.map(({ id, name }) => ({ value: id, label: name }));
  return (
    <Page
      title="Audit log"
      toolbar={
        <>
          <Select
            className="compact"
            aria-label="Member"
            none="Everyone"
            options={choices(members)}
            value={member}
            onChange={(event) => setMember(event.target.value)}
          />
          <Select
            className="compact"
            aria-label="Project"
            none="All projects"
            options={choices(projects)}
            value={project}
            onChange={(event) => setProject(event.target.value)}
          />
        </>
      }
    >
      <Entries key={member + project} member={member || undefined} project={project || undefined} />
    </Page>
  );
}

/** One page of entries, followed by the next once the reader comes near. */
function Entries(input: InputOf<"get_audit_log">) {
  // A log that moved under its reader would be hard to read, and its pages would no longer meet.
  const page = useHubTool("get_audit_log", input, { changesWith: [], isForgotten: true });
  const [wantsMore, setWantsMore] = useState(false);
  return (
    <Loaded query={page}>
      {({ entries, next }) => (
        <>
          {entries.map(({ id, time, actor, action, target, target_name, outcome, project_name: project, address }) => (
            <Row key={id}>
              <span className="grow">
                <strong>{actor}</strong> <code>{action}</code> <span className="muted">{target_name ?? target}</span>
              </span>
              {outcome !== "ok" && <Badge tone="red">Refused: {outcome}</Badge>}
              <span className="inline wide-only">
                {project && <Badge>{project}</Badge>}
                <span className="id small date-column">{address}</span>
              </span>
              <span className="date-column">
                <Time value={time} />
              </span>
            </Row>
          ))}
          {next &&
            (wantsMore ? <Entries {...input} before={next} /> : <EndOfList onReach={() => setWantsMore(true)} />)}
          {entries.length === 0 && (
            <Empty icon={ScrollText} title="Nothing is logged for this">
              Every write, sign-in and refusal is listed here. Try another member or project.
            </Empty>
          )}
        </>
      )}
    </Loaded>
  );
}
