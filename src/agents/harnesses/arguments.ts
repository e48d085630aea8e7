import * as v from "valibot";
import { described, filledText } from "../../core/tools/arguments.ts";
import { HOST_IDS } from "../hosts/hosts.ts";
import { INSTALL_SCOPES } from "./formats.ts";

export const SLUG = v.pipe(
  v.string(),
  v.regex(/^[a-z0-9][a-z0-9_-]{0,63}$/, "must be 1 to 64 lower-case letters, digits, hyphens and underscores"),
);
export const VERSION = v.pipe(
  v.string(),
  v.regex(/^[A-Za-z0-9][\w.+-]{0,49}$/, "must be 1 to 50 letters, digits, dots and hyphens, such as 1.2.0"),
);
export const HARNESS = described(filledText(100), "Its id or slug");
export const TARGET = v.picklist(HOST_IDS);
export const INSTALL_SCOPE = described(v.picklist(INSTALL_SCOPES), "This repository, or all of the user's");
export const VISIBILITY = described(
  v.picklist(["project", "org", "private"]),
  "Who sees it. By default the project, or everyone if the call names none",
);
export const VERDICT_NOTE = v.optional(described(filledText(2000), "Its author is shown it"));

export const VERSION_ARGUMENTS = {
  harness_id: HARNESS,
  version: v.optional(described(VERSION, "By default the latest")),
};

export const INSTALL_ARGUMENTS = {
  ...VERSION_ARGUMENTS,
  target_tool: TARGET,
  target_scope: v.optional(INSTALL_SCOPE, "project"),
};

export const READS_HARNESSES = { effect: "read", permission: "harness:read", scope: "record" } as const;
export const WRITES_HARNESSES = { effect: "write", permission: "harness:write", scope: "record" } as const;
export const JUDGES_HARNESSES = { ...WRITES_HARNESSES, permission: "harness:approve", peopleOnly: true } as const;
