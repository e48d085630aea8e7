import type { Nodes, Root } from "mdast";
import type { Options } from "react-markdown";
import rehypeRaw from "rehype-raw";
import rehypeSanitize, { defaultSchema } from "rehype-sanitize";

// A `source` would load an image.
const TAGS = [
  ...(defaultSchema.tagNames ?? []).filter((name) => name !== "source"),
  "u",
  "small",
  "figure",
  "figcaption",
  "center",
  "caption",
  "colgroup",
  "col",
];
const NOT_A_KNOWN_TAG = new RegExp(`<(?!/?(?:${TAGS.join("|")})[\\s/>]|!--)`, "gi");

/** In `List<String>` or `<your name>` the brackets are text, which a parser of HTML would drop. */
function keepUnknownTags() {
  const visit = (node: Nodes): void => {
    if (node.type === "html") {
      const isCommentOpen = node.value.lastIndexOf("<!--") > node.value.lastIndexOf("-->");
      node.value = node.value.replace(isCommentOpen ? /</g : NOT_A_KNOWN_TAG, "&lt;");
    } else if ("children" in node) node.children.forEach(visit);
  };
  return (root: Root): void => visit(root);
}

/** Renders harmless HTML and drops comments, as a code host does. It holds a whole parser, so it is loaded on need. */
export const HTML_PLUGINS = {
  remark: [keepUnknownTags],
  rehype: [rehypeRaw, [rehypeSanitize, { ...defaultSchema, tagNames: TAGS }]],
} satisfies Record<string, Options["rehypePlugins"]>;
