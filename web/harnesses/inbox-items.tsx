import { Blocks, FileCog } from "lucide-react";
import { IS_LOCAL } from "../api/local.ts";
import { useTool } from "../api/tools.ts";
import type { InboxItem } from "../inbox/items.tsx";
import { deferred } from "../ui/deferred.tsx";
import type { PageProps } from "../ui/page.tsx";
import { KINDS, ON_HARNESSES } from "./kinds.ts";

const Harness = deferred(async () => (await import("./harness-detail.tsx")).HarnessDetail);
const Review = deferred(async () => (await import("./reviews.tsx")).ReviewDetail);

/** The versions and configs that wait for a person. */
export function useHarnessItems(parent: PageProps["parent"]): { items: InboxItem[]; isFetched: boolean } {
  const shared = useTool("list_harnesses", {}, { ...ON_HARNESSES, enabled: !IS_LOCAL });
  const sent = useTool("list_harness_config_reviews", { status: "pending" }, { ...ON_HARNESSES, enabled: !IS_LOCAL });
  const harnesses = shared.data?.harnesses ?? [];
  const reviews = sent.data?.reviews.filter((review) => !review.awaits_admin) ?? [];
  const versions = harnesses.flatMap(({ id: harness, name, proposed }) =>
    proposed.map(({ id, version, format, author, created_at }) => ({
      id,
      icon: <Blocks data-tone="amber" />,
      title: `${name} ${version}`,
      note: `${KINDS[format].name} by ${author}`,
      time: created_at,
      detail: <Harness id={harness} version={version} parent={parent} />,
    })),
  );
  const configs = reviews.map(({ id, file_name, author, created_at }) => ({
    id,
    icon: <FileCog data-tone="amber" />,
    title: file_name,
    note: `Config from ${author}`,
    time: created_at,
    detail: <Review id={id} parent={parent} />,
  }));
  return { items: [...versions, ...configs], isFetched: shared.isFetched && sent.isFetched };
}
