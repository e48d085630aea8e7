import type { Dependency } from "./dependency.ts";
import { installedBy } from "./installs.ts";
import { helmChart, image, specifier } from "./specifiers.ts";
import { declared, descendants, select, type Tree, textAt } from "./tree.ts";

const SCRIPT = /^(?:run|(?:before_|after_)?script|(?:before_)?install|commands?|cmds?|shell|bash|runcmd)$/;
const action = specifier("action", /^(\w[\w.-]*\/[\w.-]+)[^@]*(?:@(.+))?$/);

/** The images, charts, actions and installs in any YAML: Compose, Kubernetes, Helm's values, a CI pipeline. */
export function deployedBy(tree: Tree): Dependency[] {
  return [tree, ...descendants(tree)].flatMap((parent) => parent.children.flatMap((node) => inEntry(node, parent)));
}

function inEntry(node: Tree, parent: Tree): Dependency[] {
  const { key, text } = node;
  if (/^(?:image|container|newName)$|[a-z]Image$/.test(key) && text) return declared([node], () => image(text));
  if (/^image$|[a-z]Image$/.test(key)) {
    return declared(select(node, /^(?:repository|name)$/), (child) => {
      const named = image(child.text ?? "");
      return named && { ...named, version: named.version ?? textAt(node, "tag") };
    });
  }
  // Many files list services by their own names. Those of a job in a pipeline are images.
  if (key === "services") {
    const isJob = select(parent, /^(?:script|image|stage|stages|language)$/).length > 0;
    const images = declared(select(node, ""), (item) => image(item.text ?? textAt(item, "name") ?? ""));
    return images.filter(({ version }) => isJob || version);
  }
  if (key === "uses" && text) return declared([node], () => (text.startsWith("docker:") ? image : action)(text));
  if (key === "chart" && text) {
    const named = helmChart(text);
    return declared([node], () => named && { ...named, version: textAt(parent, /^(?:version|targetRevision)$/) });
  }
  if (!SCRIPT.test(key)) return [];
  return [node, ...select(node, "")].flatMap(({ text = "", line, textLine = line }) => installedBy(text, textLine));
}
