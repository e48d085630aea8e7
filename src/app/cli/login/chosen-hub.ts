import { type Credentials, hubOrigin } from "../../../core/projects/credentials.ts";
import { UsageError } from "../../../lib/errors.ts";

/** The hub that `--server` names or, without it, the only one that has a login. */
export function chosenHub(credentials: Credentials, server: string | undefined): string | undefined {
  const origins = server ? [hubOrigin(server)] : credentials.origins();
  if (origins.length > 1) throw new UsageError(`Choose a hub with --server: ${origins.join(", ")}.`);
  return origins[0];
}
