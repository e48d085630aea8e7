import { ArrowDown, ArrowUp, CircleAlert, Menu as MenuIcon, Search, SearchX } from "lucide-react";
import { useState } from "react";
import { Redirect, Route, Switch, useLocation } from "wouter";
import { useLiveUpdates } from "../api/live.ts";
import { useAccount } from "../api/session.ts";
import { pagesFor } from "../pages.ts";
import { Boundary } from "../ui/boundary.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { moveFocus, useCommand } from "../ui/commands.ts";
import { Modal } from "../ui/dialog.tsx";
import { Empty } from "../ui/states.tsx";
import { NoProject } from "./no-project.tsx";
import { Palette } from "./palette.tsx";
import { GoToCommands, Sidebar } from "./sidebar.tsx";

export function Shell() {
  const { project } = useAccount();
  const [path] = useLocation();
  const isConnected = useLiveUpdates(project?.id);
  const [isPaletteOpen, setPaletteOpen] = useState(false);
  // Kept as the path at which it was opened, so that following a link closes it.
  const [drawerAt, setDrawerAt] = useState<string>();
  if (drawerAt !== undefined && drawerAt !== path) setDrawerAt(undefined);

  const openPalette = (): void => setPaletteOpen(true);
  useCommand({ title: "Search and commands", keys: "mod+k", icon: Search, group: "General", run: openPalette });
  useCommand({ title: "Show the shortcuts", keys: "?", icon: MenuIcon, group: "General", run: openPalette });
  useCommand({ title: "Next row", keys: "j", icon: ArrowDown, group: "General", run: () => stepRows(1) });
  useCommand({ title: "Previous row", keys: "k", icon: ArrowUp, group: "General", run: () => stepRows(-1) });

  const sidebar = <Sidebar isConnected={isConnected} onSearch={openPalette} />;
  return (
    <div className="shell">
      <GoToCommands />
      <div className="wide-only">{sidebar}</div>
      <header className="top-bar phone-only">
        <IconButton icon={MenuIcon} label="Menu" onClick={() => setDrawerAt(path)} />
        <strong className="grow truncate">{project?.name ?? "Precedent"}</strong>
        <IconButton icon={Search} label="Search and commands" onClick={openPalette} />
      </header>
      <main>
        <Boundary subject={path} fallback={failedPage}>
          <Switch>
            {pagesFor(project).map(({ path: pattern, Page }) => (
              <Route key={pattern} path={pattern}>
                <Page />
              </Route>
            ))}
            <Route path="/settings">
              <Redirect replace to="/settings/members" />
            </Route>
            {!project && <Route component={NoProject} />}
            <Route path="/">
              <Redirect replace to="/inbox" />
            </Route>
            <Route>
              <Empty icon={SearchX} title="No such page">
                Check the address, or choose a page from the menu.
              </Empty>
            </Route>
          </Switch>
        </Boundary>
      </main>
      {drawerAt === path && (
        <Modal className="drawer" aria-label="Menu" onClose={() => setDrawerAt(undefined)}>
          {sidebar}
        </Modal>
      )}
      {isPaletteOpen && <Palette onClose={() => setPaletteOpen(false)} />}
    </div>
  );
}

/** Beside a detail pane, the row that is reached is opened too. */
function stepRows(step: 1 | -1): void {
  const row = moveFocus([...document.querySelectorAll<HTMLElement>("main [data-row]:not(.detail *)")], step);
  if (row?.closest(".split")) row.click();
}

/** The usual cause is that the page's file did not come: the hub is away, or has been upgraded. */
function failedPage(error: Error) {
  return (
    <Empty
      icon={CircleAlert}
      title="This page failed"
      action={<Button onClick={() => location.reload()}>Reload</Button>}
    >
      If the connection was down, or Precedent has been upgraded, a reload mends it. ({error.message})
    </Empty>
  );
}
