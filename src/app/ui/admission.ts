import { randomBytes, timingSafeEqual } from "node:crypto";
import { sha256 } from "../../lib/hash.ts";

const newSecret = (): string => randomBytes(24).toString("base64url");

function isSame(given: string | undefined, secret: string): boolean {
  return timingSafeEqual(Buffer.from(sha256(given ?? "")), Buffer.from(sha256(secret)));
}

/**
 * Who may use the pages: a browser that has followed a link. A browser sends a cookie to every port of a host, also to
 * a server that an agent has started. So a call needs `key` too, which only our own origin's storage holds.
 */
export class Admission {
  readonly cookie = newSecret();
  readonly key = newSecret();
  #code: string | undefined;

  /** Voids the one before it. */
  newCode(): string {
    this.#code = newSecret();
    return this.#code;
  }

  redeem(code: string | undefined): boolean {
    if (!this.#code || !isSame(code, this.#code)) return false;
    this.#code = undefined;
    return true;
  }

  hasCookie(given: string | undefined): boolean {
    return isSame(given, this.cookie);
  }

  hasKey(given: string | undefined): boolean {
    return isSame(given, this.key);
  }
}
