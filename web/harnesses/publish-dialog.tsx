import { useState } from "react";
import { useSession } from "../api/session.ts";
import { useTool } from "../api/tools.ts";
import { hubCommand } from "../ui/command-line.ts";
import { CopyBlock } from "../ui/copy.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Tabs } from "../ui/form.tsx";
import { Loaded, Notice } from "../ui/states.tsx";
import { AUDIENCES, ON_HARNESSES } from "./kinds.ts";

type Audience = keyof typeof AUDIENCES;

export function PublishDialog({ onClose }: { onClose(): void }) {
  const { me, project } = useSession();
  const listed = useTool("list_harnesses", {}, ON_HARNESSES);
  const [audience, setAudience] = useState<Audience>("project");
  const reach = {
    project: `The members of ${project.name} get it.`,
    org: "Everyone on this hub gets it, in every project.",
    private: "Only you and the hub's admins see it.",
  };
  const review = (needsApproval: boolean): string => {
    if (audience === "org" && me.role !== "admin") return "It waits until an admin approves it.";
    return needsApproval
      ? "It waits in the inbox until a person approves it."
      : "Nobody reviews it: it can be installed at once.";
  };
  const options = Object.entries(AUDIENCES).map(([value, label]) => ({ value: value as Audience, label }));
  return (
    <Dialog title="Publish a harness" onClose={onClose}>
      <Tabs label="Visible to" options={options} value={audience} onChange={setAudience} />
      <Loaded query={listed}>
        {(known) => <Notice>{`${reach[audience]} ${review(known.needs_approval)}`}</Notice>}
      </Loaded>
      <p>Run this where its files are. They are scanned for secrets before they leave your machine.</p>
      <CopyBlock
        label="the command"
        text={hubCommand("harness publish skill ./my-skill 1.0.0 --visibility", audience, "--project", project.id)}
      />
      <p className="muted">
        In place of skill, say agent, command, hook, output_style, claude_code_plugin or theme. A published version
        never changes, so publish again with a higher number.
      </p>
    </Dialog>
  );
}
