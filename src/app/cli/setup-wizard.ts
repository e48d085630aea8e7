import { confirm, intro, isCancel, multiselect, note } from "@clack/prompts";
import { hasRun } from "../../agents/hosts/has-run.ts";
import { loadSetups } from "../../agents/hosts/hosts.ts";
import { isNauroWired, type SetupOptions, type SetupScope, setUp } from "../../agents/hosts/setup.ts";
import { setupContextAt } from "../../agents/hosts/setup-context.ts";
import { Refusal } from "../../lib/errors.ts";
import { changesText } from "./setup-common.ts";

function answered<Answer>(answer: Answer): Exclude<Answer, symbol> {
  if (isCancel(answer) || answer === false) throw new Refusal("declined", "Nothing was changed.");
  return answer as Exclude<Answer, symbol>;
}

/** Asks which hosts and what for them, shows the files that this touches, and returns what was agreed to. */
export async function askAboutSetup(
  given: SetupScope,
  defaults: SetupOptions,
  cwd: string,
): Promise<[SetupScope, SetupOptions]> {
  intro("Wire Precedent into your agents");
  const context = setupContextAt(given.home, undefined);
  const all = await loadSetups();
  const used = all.filter((host) => hasRun(host.places(context)));
  const hosts = answered(
    await multiselect({
      message: "Which do you use?",
      options: all.map((host) => ({
        value: host,
        label: host.title,
        hint: used.includes(host) ? "found here" : undefined,
      })),
      initialValues: used.length > 0 ? used : all.filter(({ onlyWhereInstalled }) => !onlyWhereInstalled),
    }),
  );
  const scope = { ...given, hosts };
  const extras: { value: keyof SetupOptions; label: string; hint: string }[] = [
    { value: "hooks", label: "Hooks", hint: "decisions reach the model without its asking" },
    { value: "skills", label: "More skills", hint: "annotate, ship-task, context, loop, interview" },
    { value: "roles", label: "Roles", hint: "subagents that plan, build and review" },
  ];
  if (isNauroWired(scope))
    extras.push({ value: "replaceNauro", label: "Take out Nauro", hint: "or its tools come too" });
  const chosen = answered(
    await multiselect({
      message: "Besides the MCP server?",
      options: extras,
      initialValues: extras.map(({ value }) => value).filter((value) => defaults[value]),
      required: false,
    }),
  );
  const options = { ...defaults, ...Object.fromEntries(extras.map(({ value }) => [value, chosen.includes(value)])) };
  const preview = setUp({ ...scope, dryRun: true }, options);
  if (preview.changes.length > 0 && !scope.dryRun) {
    note(changesText(preview, cwd, true), "Files");
    answered(await confirm({ message: "Go ahead?" }));
  }
  return [scope, options];
}
