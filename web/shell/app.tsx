import "./shell.css";
import { useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { useEffect, useRef } from "react";
import { Redirect, Router, useLocation } from "wouter";
import { callTool, request } from "../api/client.ts";
import { useLiveUpdates } from "../api/live.ts";
import { IS_LOCAL } from "../api/local.ts";
import { type Account, AccountContext, accountIn, pathOf } from "../api/session.ts";
import { Empty, Loaded } from "../ui/states.tsx";
import { Toasts } from "../ui/toast.tsx";
import { AccountMenu } from "./account-menu.tsx";
import { RescuedText } from "./rescued-text.tsx";
import { Shell } from "./shell.tsx";
import { Uploads } from "./uploads.tsx";

async function readAccount(): Promise<Account> {
  if (IS_LOCAL) {
    const { me, projects, tools } = await request<Omit<Account, "can"> & { tools: string[] }>("/api/account");
    return { me, projects, can: (tool) => tools.includes(tool) };
  }
  const [{ member }, { projects }, { tools }] = await Promise.all([
    callTool("whoami", {}),
    callTool("list_projects", {}),
    request<{ tools: string[] }>("/api/tools"),
  ]);
  return { me: member, projects, can: (tool) => tools.includes(tool) };
}

export function App() {
  const account = useQuery({
    queryKey: ["session"],
    queryFn: readAccount,
    meta: { changesWith: ["member.", "project."] },
  });
  return (
    <>
      <Loaded query={account}>{(loaded) => <InProject {...loaded} />}</Loaded>
      <RescuedText />
      <Uploads />
      <Toasts />
    </>
  );
}

/** An address that names no project, such as `/settings/tokens`, leads to that page of the one visited last. */
function InProject(account: Account) {
  const { projects } = account;
  const [path] = useLocation();
  const [base, named] = /^\/p\/([^/]+)/.exec(path) ?? [];
  // An address holds a project's name, which someone may change while the page is open.
  const shown = useRef<{ base?: string; id: string }>(undefined);
  const wanted = shown.current && shown.current.base === base ? shown.current.id : named;
  const project = projects.find(({ id }) => id === wanted) ?? projects.find((one) => pathOf(one, projects) === base);
  const usual = projects.find(({ id }) => id === localStorage.getItem("project")) ?? projects[0];
  useEffect(() => {
    if (!project) return;
    shown.current = { base, id: project.id };
    localStorage.setItem("project", project.id);
  }, [project, base]);

  if (project || !usual) {
    return (
      <AccountContext value={accountIn(account, project)}>
        <Router base={base}>
          <Shell key={project?.id} />
        </Router>
      </AccountContext>
    );
  }
  if (!base) return <Redirect replace to={pathOf(usual, projects) + path + location.search} />;
  return <NoSuchProject me={account.me} usual={usual.name} />;
}

function NoSuchProject({ me, usual }: { me: Account["me"]; usual: string }) {
  // The project opens as soon as an admin adds the reader to it.
  useLiveUpdates(undefined);
  return (
    <main className="alone">
      <Empty
        icon={SearchX}
        title="No such project"
        action={
          <a className="button" href="/">
            Open {usual}
          </a>
        }
      >
        It does not exist, or you are not one of its members. An admin can add you.
      </Empty>
      <AccountMenu me={me} />
    </main>
  );
}
