import type { HubClientContext } from "../../../core/tools/hub-client-tool.ts";
import { Refusal } from "../../../lib/errors.ts";
import { report } from "./install.ts";
import { InstallTransaction } from "./install-transaction.ts";
import { type Installation, Installations } from "./installations.ts";

/** Puts back what was there before. A file that was edited here stops it, unless `force` is given. */
export async function uninstall(
  context: HubClientContext,
  installation: Installation,
  force: boolean | undefined,
): Promise<{ written: string[]; warnings: string[] }> {
  const { home } = context;
  const { written, copies } = await new Installations(home).exclusively(() => {
    const transaction = new InstallTransaction(home, installation, undefined);
    if (transaction.losses.size === 0 || force) return transaction.apply();
    throw new Refusal(
      "locally_changed",
      `You have edited ${[...transaction.losses.keys()].join(", ")}. Nothing was changed.`,
      {
        guidance: "Pass --force to go ahead. A copy of each edited file is kept.",
      },
    );
  });
  const { warnings } = await report(context, installation, "uninstalled");
  return { written, warnings: [...copies.map((copy) => `Your edits are kept in ${copy}.`), ...warnings] };
}
