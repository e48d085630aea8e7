// Starts a hub with the sample project and two agents at work on it, in a home folder that is thrown away afterwards.
import { once } from "node:events";
import { documentsUnder } from "../src/core/projects/create.ts";
import { fillBoard } from "./demo/board.ts";
import { fillRecord } from "./demo/record.ts";
import { fillShared } from "./demo/shared.ts";
import { type Call, ScratchHub } from "./scratch-hub.ts";

const PROJECT = "box-office";

const hub = new ScratchHub();
const admin = await hub.start();
await hub.addProject(PROJECT, documentsUnder("assets/demo"));

async function addAgent(name: string, job: string, description: string): Promise<Call> {
  const email = `${job}@agents.invalid`;
  await admin("add_member", { email, name, agent: job, description, projects: [PROJECT] });
  const issued = await admin<{ token: string }>("create_token", {
    member: email,
    scope: ["record", "board"],
    name: "supervisor",
  });
  return hub.callerWith(issued.token);
}

const cast = {
  admin,
  dev: await addAgent("Dev agent", "dev", "Builds what a task asks for, in small commits with tests."),
  qa: await addAgent("QA agent", "qa", "Tries each change as a buyer would, and reports what breaks."),
};
await fillRecord(cast);
await fillBoard(hub, cast);
await fillShared(hub, cast);

console.log(`The demo hub is running. This link signs you in:\n\n  ${hub.signInLink()}\n`);
console.log(`Its data is in ${hub.machine.root}. Ctrl+C stops the hub and removes that.`);
await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
await hub.stop();
