import { described, filledText } from "../../core/tools/arguments.ts";

/** What the tools by which an admin changes the hub have in common. */
export const ADMIN_TOOL = {
  effect: "write",
  permission: "hub:admin",
  scope: "manage",
  peopleOnly: true,
  text: ({ assessment }: { assessment: string }): string => assessment,
} as const;

export const MEMBER_ARGUMENT = described(filledText(254), "By email or id");
