import { expect, test } from "vitest";
import { Home } from "../../../core/projects/home.ts";
import { forPeopleIn } from "./for-people.ts";

const found = (command) =>
  forPeopleIn({ cwd: "/app", act: { kind: "command", command } }, new Home("/home/.precedent"));

test.each([
  "precedent approve D12",
  "cd app && precedent reject 3 --reason no",
  "npx -y precedent-mcp@latest approve_triggers --all",
  "npx --package precedent-mcp precedent purge x",
  "node /opt/dist/precedent.cjs purge-file a",
  "bash -c 'PRECEDENT_HOME=/x ./node_modules/.bin/precedent mark-wrong 3fa91c'",
  "for n in 1 2; do precedent approve $n; done",
  "precedent config set hooks.guard off",
  "precedent config --action set --key HOOKS.GUARD --value=advise",
  "precedent config set hooks.enabled false",
  "precedent config set hooks.deadline_ms 0",
  "precedent config unset decisions.approval",
  "precedent setup all --remove",
  "nohup precedent ui --no-open > link.txt &",
  "npx precedent-mcp ui",
  "echo '{}' > ~/.precedent/config.json",
])("%s is for a person", async (command) => {
  expect(await found(command)).toBeDefined();
});

test.each([
  "precedent approve --help",
  "precedent search-decisions approve",
  "precedent propose-decision --title x --rejected Kafka",
  "precedent config get hooks.guard",
  "precedent config set hooks.guard block",
  "precedent config set hooks.prompt_hits 1",
  "precedent setup all --remove --dry-run",
  "echo precedent approve 4",
  "precedent search-decisions ui",
  'git commit -m "precedent approve 4"',
  "cd precedent && gh pr review --approve",
  "cat ~/.precedent/config.json",
])("%s is not", async (command) => {
  expect(await found(command)).toBeUndefined();
});
