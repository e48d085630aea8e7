import type { Nodes, Root } from "mdast";
import { type ComponentProps, createContext, use } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { Link } from "wouter";
import { Boundary } from "./boundary.tsx";
import { deferred } from "./deferred.tsx";
import { foldHeader } from "./fold-header.ts";
import type { HTML_PLUGINS } from "./render-html.ts";

const OUTSIDE = /^(?:https?:\/\/|mailto:)/i;

const Links = createContext<Record<string, number>>({});

const COMPONENTS: Components = {
  // The page has the first two levels.
  h1: "h3",
  h2: "h3",
  h3: "h4",
  a: Anchor,
  // Loading an image would tell its host who reads this, and when.
  img: ({ src, alt }) => (
    <span className="muted" title={String(src)}>
      [image{alt && `: ${alt}`}]
    </span>
  ),
  input: ({ checked }) => <input type="checkbox" checked={checked} disabled aria-label="Done" />,
};

interface MarkdownProps {
  children: string;
  /** A header that repeats it is folded. */
  title?: string;
  /** The numbers of the decisions that its relative links lead to. */
  links?: Record<string, number>;
  /** Only for text that nobody has to approve, since a comment or an attribute could carry words past them. */
  rendersHtml?: boolean;
}

/** Anyone's Markdown. By default HTML in it stays text, and only web and mail addresses become links. */
export function Markdown(props: MarkdownProps) {
  return props.rendersHtml && /<[a-z!]/i.test(props.children) ? <WithHtml {...props} /> : <Prose {...props} />;
}

const WithHtml = deferred(async () => {
  const { HTML_PLUGINS } = await import("./render-html.ts");
  return (props: MarkdownProps) => <Prose {...props} html={HTML_PLUGINS} />;
});

function Prose({ children, title, links = {}, html }: MarkdownProps & { html?: typeof HTML_PLUGINS }) {
  return (
    <div className="prose">
      {/* Text that is nested too deeply to render is still there to be read, and rejected. */}
      <Boundary subject={children} fallback={() => <pre>{children}</pre>}>
        <Links value={links}>
          <ReactMarkdown
            remarkPlugins={[remarkGfm, showDefinitions, [foldHeader, title], ...(html?.remark ?? [])]}
            rehypePlugins={html?.rehype}
            components={COMPONENTS}
          >
            {children}
          </ReactMarkdown>
        </Links>
      </Boundary>
    </div>
  );
}

function Anchor({ href = "", children }: ComponentProps<"a">) {
  const file = href.replace(/[#?].*/, "");
  // An address has its spaces and accents encoded by now, whether or not its author did that.
  const [, number] =
    Object.entries(use(Links)).find(([one]) => one === file || encodeURI(one.toWellFormed()) === file) ?? [];
  if (number !== undefined)
    return (
      <Link className="link" href={`/decisions/${number}`}>
        {children}
      </Link>
    );
  if (!OUTSIDE.test(href)) return <span title={href}>{children}</span>;
  return (
    <a className="link" href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

/** Definitions render as nothing, so they could carry words to a model past the person who approves them. */
function showDefinitions() {
  return (root: Root, source: { value: unknown }): void => {
    const nodes: Nodes[] = [root];
    for (const node of nodes) if ("children" in node) for (const child of node.children) nodes.push(child);
    const cited = new Set(nodes.flatMap((node) => (node.type === "footnoteReference" ? node.identifier : [])));
    for (const node of nodes) {
      if (node.type !== "definition" && (node.type !== "footnoteDefinition" || cited.has(node.identifier))) continue;
      const value = String(source.value).slice(node.position?.start.offset, node.position?.end.offset);
      root.children.push({ type: "paragraph", children: [{ type: "inlineCode", value }] });
    }
  };
}
