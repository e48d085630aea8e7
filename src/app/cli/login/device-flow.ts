import { setTimeout as sleep } from "node:timers/promises";
import type { Login } from "../../../core/projects/credentials.ts";
import { CLI_CLIENT, DEVICE_GRANT, HubOffline } from "../../../core/projects/hub-client.ts";
import { Refusal } from "../../../lib/errors.ts";
import { bodyOf, loginFrom, postForm } from "./oauth.ts";

interface DeviceCodes {
  device_code: string;
  user_code: string;
  expires_in: number;
  interval: number;
}

/** The device flow (RFC 8628): a person enters a short code in a browser on any machine. */
export async function loginWithCode(origin: string, announce: (url: string, code: string) => void): Promise<Login> {
  const codes = await bodyOf<DeviceCodes>(await postForm(origin, "device/code", { client_id: CLI_CLIENT }));
  announce(`${origin}/device`, codes.user_code.replace(/\W/g, "").replace(/^.{4}/, "$&-"));

  const grant = { grant_type: DEVICE_GRANT, device_code: codes.device_code, client_id: CLI_CLIENT };
  let seconds = codes.interval;
  for (const giveUpAt = Date.now() + codes.expires_in * 1000; Date.now() < giveUpAt; ) {
    await sleep(seconds * 1000);
    const response = await postForm(origin, "oauth2/token", grant).catch((error) => {
      if (!(error instanceof HubOffline)) throw error;
    });
    if (response?.ok) return loginFrom(response);
    const { error } = response ? ((await response.json()) as { error?: string }) : { error: "slow_down" };
    if (error === "access_denied") throw new Refusal("declined", "The sign-in was turned down in the browser.");
    if (error === "expired_token") break;
    if (error === "slow_down") seconds += 5;
    else if (response && error !== "authorization_pending") return loginFrom(response);
  }
  throw new Refusal("expired", "The code expired before anyone entered it.", { guidance: "Run the command again." });
}
