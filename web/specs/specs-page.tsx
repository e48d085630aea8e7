import { FileText, GitPullRequestArrow } from "lucide-react";
import { useParams } from "wouter";
import { useSession } from "../api/session.ts";
import { ON_RECORD, useTool } from "../api/tools.ts";
import { Badge } from "../ui/badge.tsx";
import { CopyBlock } from "../ui/copy.tsx";
import { GroupHeading, Row } from "../ui/list.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded, Problems } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";
import { sentenceCase } from "../ui/words.ts";
import { Change, LivingSpec } from "./spec-text.tsx";

export default function SpecsPage() {
  const [section, name, ...rest] = useParams()["*"]?.split("/") ?? [];
  if (section === "living" && name) return <LivingSpec capability={[name, ...rest].join("/")} />;
  return section === "changes" && name ? <Change name={name} artifact={rest.join("/")} /> : <SpecList />;
}

function SpecList() {
  const { project } = useSession();
  const living = useTool("list_sdd_specs", { limit: 1000 }, ON_RECORD);
  const planned = useTool("list_sdd_changes", { include_archived: true, limit: 1000 }, ON_RECORD);
  return (
    <Page title="Specs">
      <Loaded query={living}>
        {({ specs, total, problems }) => (
          <Loaded query={planned}>
            {({ changes, total: changeCount }) => (
              <>
                <Problems problems={problems} />
                {total > 0 && <GroupHeading title="What the product does today" count={total} />}
                {specs.map(({ id, title, latest_revision: revision, updated_at: time }) => (
                  <Row key={id} href={`/specs/living/${id}`}>
                    <FileText data-tone="grey" />
                    <span className="grow row-title">{title ?? sentenceCase(id)}</span>
                    <Badge>Revision {revision}</Badge>
                    <span className="date-column wide-only">
                      <Time value={time} />
                    </span>
                  </Row>
                ))}
                {changeCount > 0 && <GroupHeading title="Changes" count={changeCount} />}
                {changes.map(({ name, title, status, phase, updated_at: time }) => (
                  <Row key={name} href={`/specs/changes/${name}`}>
                    <GitPullRequestArrow data-tone={status === "active" ? "blue" : "grey"} />
                    <span className="grow row-title">{title ?? sentenceCase(name)}</span>
                    <Badge tone={status === "active" ? "blue" : "grey"}>
                      {sentenceCase(status === "active" ? phase : status)}
                    </Badge>
                    <span className="date-column wide-only">
                      <Time value={time} />
                    </span>
                  </Row>
                ))}
                {total + changeCount === 0 && (
                  <Empty
                    icon={FileText}
                    title="No specs yet"
                    action={
                      <CopyBlock
                        label="the command"
                        text={`precedent save-sdd-spec checkout - --project ${project.id} < spec.md`}
                      />
                    }
                  >
                    A spec says what a capability does, and keeps every revision. Agents save them as they plan, and so
                    can you.
                  </Empty>
                )}
              </>
            )}
          </Loaded>
        )}
      </Loaded>
    </Page>
  );
}
