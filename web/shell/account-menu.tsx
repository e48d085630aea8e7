import { KeyRound, LogOut, Monitor, Moon, Sun } from "lucide-react";
import { IS_LOCAL } from "../api/local.ts";
import type { Account } from "../api/session.ts";
import { unsentCommentsOf } from "../board/comment-drafts.ts";
import { Avatar, Badge } from "../ui/badge.tsx";
import { hasUnsavedWork, keepDraft, leaveFor } from "../ui/drafts.ts";
import { Menu } from "../ui/menu.tsx";
import { toast } from "../ui/toast.tsx";
import { sentenceCase } from "../ui/words.ts";
import { chooseTheme, chosenTheme, THEMES } from "./theme.ts";

const THEME_ICONS = { system: Monitor, light: Sun, dark: Moon };
export const THEME_CHOICES = THEMES.map((theme) => ({
  label: `${sentenceCase(theme)} theme`,
  icon: THEME_ICONS[theme],
  get isChosen() {
    return theme === chosenTheme();
  },
  run: () => chooseTheme(theme),
}));

export function AccountMenu({ me }: Pick<Account, "me">) {
  return (
    <Menu
      label={`Account: ${me.name}${me.role === "viewer" ? " Viewer" : ""}`}
      className="nav-item"
      items={[
        ...THEME_CHOICES,
        !IS_LOCAL && {
          label: "Password and apps",
          icon: KeyRound,
          isApart: true,
          run: () => location.assign("/account"),
        },
        !IS_LOCAL && { label: "Sign out", icon: LogOut, run: () => signOut(me.id) },
      ]}
    >
      <Avatar name={me.name} />
      <span className="grow truncate">{me.name}</span> {me.role === "viewer" && <Badge>Viewer</Badge>}
    </Menu>
  );
}

async function signOut(member: string): Promise<void> {
  if (hasUnsavedWork() && !confirm("Something is still being sent, and may be lost. Sign out anyway?")) return;
  const unsent = unsentCommentsOf(member);
  const tasks = unsent.map(({ task }) => task).join(", ");
  if (tasks && !confirm(`Signing out discards what you wrote on ${tasks} and have not sent. Sign out anyway?`)) return;
  const options = { method: "POST", redirect: "manual", signal: AbortSignal.timeout(10_000) } as const;
  const reply = await fetch("/sign-out", options).catch(() => undefined);
  if (reply?.type !== "opaqueredirect") return toast("The hub did not answer, so you may still be signed in.", "red");
  sessionStorage.clear();
  for (const { draft } of unsent) keepDraft(draft, "");
  leaveFor("/");
}
