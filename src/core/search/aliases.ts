import { stem } from "porter2";
import { PrecedentError } from "../../lib/errors.ts";
import { analyse, wordsOf } from "./words.ts";

/** Short forms in general use, with `_` between words. One with a second common meaning (`tf`, `es`, `cd`) does not belong here. */
const COMMON = `k8s kube kubernetes, pg psql pgsql postgres postgresql, mongo mongodb, db database, js javascript,
  ts typescript, py python, rb ruby, reactjs react, vuejs vue, csharp c#, cpp c++,
  wasm webassembly, gql graphql, yml yaml, md markdown, regex regexp regular_expression, repo repository,
  config cfg configuration, env environment, dep dependency, lib library, pkg package, dir directory,
  doc documentation, app application, admin administrator, auth authn authentication, authz authorization authorisation,
  2fa mfa two_factor multi_factor, sso single_sign, oidc openid, jwt json_web_token, rbac role_based_access,
  ssl tls, cert certificate, creds credential, i18n internationalization internationalisation,
  l10n localization localisation, a11y accessibility, o11y observability, otel opentelemetry, perf performance,
  prod production, dev development, infra infrastructure, iac infrastructure_code, ci continuous_integration,
  gha github_actions, pr pull_request, e2e endtoend, ui user_interface, cli command_line, vm virtual_machine,
  lb load_balancer, mq message_queue, dlq dead_letter, cdn content_delivery_network, ssr server_side_rendering,
  spa single_page, orm object_relational, aws amazon_web_services, gcp google_cloud, ml machine_learning,
  llm large_language_model, async asynchronous, semver semantic_versioning, tz timezone, msg message`;

/** One way to say a thing: terms that all have to be there. */
export type Wording = string[];

interface Spelling {
  wording: Wording;
  others: Wording[];
}

/** Equivalent wordings, looked up by their first term. */
export class Aliases {
  static #latest: { groups: string; aliases: Aliases } | undefined;

  readonly #entries = new Map<string, Spelling[]>();

  /** The common short forms together with a project's own groups. */
  static with(groups: string[][] = []): Aliases {
    const key = JSON.stringify(groups);
    if (Aliases.#latest?.groups !== key) Aliases.#latest = { groups: key, aliases: new Aliases(groups) };
    return Aliases.#latest.aliases;
  }

  private constructor(groups: string[][]) {
    const common = COMMON.split(/,\s+/).map((group) => group.split(" ").map((member) => member.split("_").map(stem)));
    for (const wordings of [...common, ...groups.map((group) => group.map(wordingOf))]) {
      for (const wording of wordings) {
        const first = wording[0];
        if (first === undefined) continue;
        const others = wordings.filter((other) => other !== wording && other.length > 0);
        this.#entries.set(first, (this.#entries.get(first) ?? []).concat({ wording, others }));
      }
    }
  }

  /** For each term of a sequence, the other wordings of every alias that it is part of there. */
  along(terms: string[]): Wording[][] {
    const found = terms.map((): Wording[] => []);
    terms.forEach((term, start) => {
      for (const { wording, others } of this.#entries.get(term) ?? []) {
        if (!wording.every((wanted, offset) => terms[start + offset] === wanted)) continue;
        for (const list of found.slice(start, start + wording.length)) list.push(...others);
      }
    });
    return found;
  }

  has(term: string): boolean {
    return this.#entries.get(term)?.some(({ wording }) => wording.length === 1) ?? false;
  }
}

/** Reads groups written as `ledger = billing service; bifrost = gateway`. */
export function parseAliases(text: string): string[][] {
  return text
    .split(/[;,\n]/)
    .filter((group) => group.trim())
    .map((group) => {
      const members = group.split("=").map((member) => member.trim());
      if (members.length > 1 && members.every((member) => wordingOf(member).length > 0)) return members;
      const given = JSON.stringify(group.trim().slice(0, 80));
      throw new PrecedentError("invalid_setting", `Each group in search.aliases must be like "a = b", not ${given}.`);
    });
}

function wordingOf(phrase: string): Wording {
  return wordsOf(phrase)
    .map(analyse)
    .flatMap(({ whole, parts, grammar }) => (grammar ? [] : (whole ?? parts)));
}
