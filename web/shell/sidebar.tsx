import { ArrowLeft, ChevronsUpDown, Command as CommandIcon, FolderOpen, Plus, Settings } from "lucide-react";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import { IS_LOCAL } from "../api/local.ts";
import { pathOf, useAccount } from "../api/session.ts";
import { INBOX, InboxCount } from "../inbox/items.tsx";
import { hrefOf, type PageEntry, pagesFor } from "../pages.ts";
import { Badge, Keys } from "../ui/badge.tsx";
import { type Command, useCommand } from "../ui/commands.ts";
import { Menu } from "../ui/menu.tsx";
import { AccountMenu, THEME_CHOICES } from "./account-menu.tsx";
import { NewProject } from "./new-project.tsx";

type Destination = NonNullable<PageEntry["nav"]> & { href: string };

function useDestinations(): Destination[] {
  const { can, project } = useAccount();
  return pagesFor(project).flatMap((page) =>
    page.nav && (!page.nav.needs || can(page.nav.needs)) ? { ...page.nav, href: hrefOf(page) } : [],
  );
}

export function Sidebar({ isConnected, onSearch }: { isConnected: boolean; onSearch(): void }) {
  const { me, project, projects, can } = useAccount();
  const [path, navigate] = useLocation();
  const [isCreating, setCreating] = useState(false);
  const destinations = useDestinations();
  const isInSettings = path.startsWith("/settings");
  const settings = destinations.find(({ group }) => group === "Settings");

  const links = (group: Destination["group"]) => {
    const members = destinations.filter((one) => one.group === group);
    return (
      members.length > 0 && (
        <div key={group}>
          {group !== "top" && <h2>{group}</h2>}
          {members.map(({ href, title, icon: Icon }) => (
            <Link
              key={href}
              href={href}
              className="nav-item"
              aria-current={`${path}/`.startsWith(`${href}/`) && "page"}
            >
              <Icon />
              <span className="grow truncate">{title}</span>
              {href === INBOX.href && <InboxCount />}
            </Link>
          ))}
        </div>
      )
    );
  };

  return (
    <nav className="sidebar" aria-label="Main">
      {project ? (
        <Menu
          label={`Project: ${project.name}`}
          className="nav-item project"
          items={[
            ...projects.map((one) => ({
              label: one.client ? `${one.name} (${one.client})` : one.name,
              icon: FolderOpen,
              isChosen: one.id === project.id,
              run: () => navigate(`~${pathOf(one, projects)}`),
            })),
            can("create_project") && { label: "New project", icon: Plus, isApart: true, run: () => setCreating(true) },
          ]}
        >
          <span className="project-mark" data-initial={[...project.name][0]} />
          <span className="truncate">{project.name}</span>
          <ChevronsUpDown />
        </Menu>
      ) : (
        <Link href="/" className="nav-item project">
          <span className="project-mark" data-initial="P" /> Precedent
        </Link>
      )}
      <div className="sidebar-links">
        {isInSettings ? (
          <Link href="/" className="nav-item">
            <ArrowLeft /> Back to the app
          </Link>
        ) : (
          <button type="button" className="nav-item" onClick={onSearch}>
            <CommandIcon />
            <span className="grow">Jump to</span>
            <Keys keys="mod+k" />
          </button>
        )}
        {(isInSettings ? (["Settings"] as const) : (["top", "Record", "This checkout", "Work"] as const)).map(links)}
      </div>
      <div role="status">
        {!isConnected && (
          <Badge tone="amber">{IS_LOCAL ? "precedent ui has stopped" : "Reconnecting to the hub…"}</Badge>
        )}
      </div>
      {settings && !isInSettings && (
        <Link href={settings.href} className="nav-item">
          <Settings /> Settings
        </Link>
      )}
      <AccountMenu me={me} />
      {isCreating && <NewProject onClose={() => setCreating(false)} />}
    </nav>
  );
}

/** Offers every page, project and theme in the palette. */
export function GoToCommands() {
  const { project, projects } = useAccount();
  const [, navigate] = useLocation();
  const pages = useDestinations().map(({ title, icon, key, href, group }) => ({
    title: group === "Settings" ? `Settings: ${title}` : title,
    icon,
    keys: key && `g ${key}`,
    run: () => navigate(href),
  }));
  const others = projects
    .filter(({ id }) => id !== project?.id)
    .map((one) => ({
      title: `Project: ${one.name}`,
      icon: ChevronsUpDown,
      run: () => navigate(`~${pathOf(one, projects)}`),
    }));
  return (
    <>
      {[...pages, ...others].map((command, place) => (
        <Offer key={command.title + String(place)} {...command} group="Go to" />
      ))}
      {THEME_CHOICES.map(({ label, icon, run }) => (
        <Offer key={label} title={label} icon={icon} run={run} group="General" />
      ))}
    </>
  );
}

function Offer(command: Command) {
  useCommand(command);
  return null;
}
