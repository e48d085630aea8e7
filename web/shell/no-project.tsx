import { FolderPlus } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { useAccount } from "../api/session.ts";
import { Action } from "../ui/button.tsx";
import { hubCommand } from "../ui/command-line.ts";
import { Page } from "../ui/page.tsx";
import { Empty } from "../ui/states.tsx";
import { NewProject } from "./new-project.tsx";

export function NoProject() {
  const { can } = useAccount();
  const mayCreate = can("create_project");
  const [isCreating, setCreating] = useState(false);
  const actions = (
    <div className="inline">
      <Action title="Create a project" keys="c" variant="primary" run={() => setCreating(true)} />
      {can("invite_member") && (
        <Link className="button" href="/settings/members">
          Invite people
        </Link>
      )}
    </div>
  );
  return (
    <Page title="Projects">
      <Empty icon={FolderPlus} title="No projects yet" action={mayCreate && actions}>
        {mayCreate ? (
          <>
            A project holds a team's decisions, memories and board. Create one, or bring one from your machine with{" "}
            <code>{hubCommand("link --cloud")}</code>.
          </>
        ) : (
          "Ask an admin to add you to a project."
        )}
      </Empty>
      {isCreating && <NewProject onClose={() => setCreating(false)} />}
    </Page>
  );
}
