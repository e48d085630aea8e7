import { ulid } from "ulid";
import { sha256 } from "../../../lib/hash.ts";
import { HttpError } from "../http-error.ts";
import type { Hub, HubRequest } from "../hub.ts";

export const GUESS_WINDOW_MS = 15 * 60_000;
// So that guessing at an account from one address does not lock its owner out at another.
const WIDER = 5;

/**
 * Checks a guessable secret, such as the password of `subject`, within the limits; `check` returns nothing for a wrong
 * one. An attempt is entered before it is checked, so guesses sent at once or to several processes all count.
 */
export async function guess<Result>(
  request: HubRequest,
  { team: { database }, config: { guessLimit } }: Hub,
  about: string,
  check: () => Promise<Result | undefined>,
): Promise<Result | undefined> {
  if (guessLimit === 0) return check();
  const [id, subject, address] = [ulid(), sha256(about), request.get("address")];
  await database.atomically(async () => {
    await database.lock("sign_in_attempts");
    const recent = await database
      .selectFrom("sign_in_attempts")
      .selectAll()
      .where((is) => is("subject", "=", subject).or("address", "=", address))
      .where("time", ">", new Date(Date.now() - GUESS_WINDOW_MS).toISOString())
      .orderBy("time", "desc")
      .execute();
    const atSubject = recent.filter((attempt) => attempt.subject === subject);
    const fromAddress = recent.filter((attempt) => attempt.address === address);
    const blocking =
      atSubject.filter((attempt) => attempt.address === address)[guessLimit - 1] ??
      atSubject[guessLimit * WIDER - 1] ??
      fromAddress[guessLimit * WIDER - 1];
    if (blocking) throw tooMany(Date.parse(blocking.time) + GUESS_WINDOW_MS - Date.now());
    await database
      .insertInto("sign_in_attempts")
      .values({ id, subject, address, time: new Date().toISOString() })
      .execute();
  });
  const result = await check();
  if (result) await database.deleteFrom("sign_in_attempts").where("id", "=", id).execute();
  return result;
}

/** Lifts a lock-out, once the secret that was guessed at has been replaced. */
export async function forgetGuesses({ team }: Hub, about: string): Promise<void> {
  await team.database.deleteFrom("sign_in_attempts").where("subject", "=", sha256(about)).execute();
}

function tooMany(waitMs: number): HttpError {
  const minutes = Math.ceil(waitMs / 60_000);
  const wait = minutes > 1 ? `${minutes} minutes` : "a minute";
  return new HttpError(429, "rate_limited", `Too many wrong attempts. Try again in ${wait}.`, {
    headers: { "Retry-After": String(Math.ceil(waitMs / 1000)) },
  });
}
