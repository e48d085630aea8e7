import { ChevronLeft, ChevronRight } from "lucide-react";
import { Fragment, type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Link } from "wouter";
// The package's own `useSearch` decodes the query once too often.
import { navigate as navigateTo, useSearch } from "wouter/use-browser-location";
import { useCommand } from "./commands.ts";
import { useDraft } from "./drafts.ts";
import { useKeptScroll, useWayBack } from "./way-back.ts";

const PAUSE_MS = 350;
/** A server would refuse a much longer address when the page is reloaded. */
const MAX_PARAMETER = 3000;

export interface PageProps {
  title: string;
  /** The page above this one. Escape leads there, unless this one keeps it: a slip must not leave an editor. */
  parent?: { title: string; href: string; keepsEscape?: boolean };
  actions?: ReactNode;
  /** A second bar, for tabs and filters. */
  toolbar?: ReactNode;
  children: ReactNode;
}

export function Page({ title, parent, actions, toolbar, children }: PageProps) {
  const way = useWayBack(parent?.href);
  const keptScroll = useKeptScroll(title);
  const back = { title: `Back to ${parent?.title}`, keys: "escape", run: way.go };
  useCommand(back, parent !== undefined && !parent.keepsEscape);
  return (
    <div className="page">
      <title>{`${title} · Precedent`}</title>
      <header className="page-header">
        {parent && (
          <Link
            className="parent id"
            href={way.href}
            aria-label={parent.title}
            onClick={(event) => {
              event.preventDefault();
              way.go();
            }}
          >
            <ChevronLeft className="phone-only" />
            <span className="inline wide-only">
              {parent.title}
              <ChevronRight />
            </span>
          </Link>
        )}
        <h1 className="grow truncate">{title}</h1>
        {actions}
      </header>
      {toolbar && <div className="toolbar">{toolbar}</div>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div className="page-body" tabIndex={0} {...keptScroll}>
        {children}
      </div>
    </div>
  );
}

interface SectionProps {
  title: string;
  hint?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Section({ title, hint, actions, children }: SectionProps) {
  return (
    <section className="section">
      <div className="inline">
        <div className="grow">
          <h2>{title}</h2>
          {hint && <p className="muted">{hint}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}

/** Names and values. Those with no value are left out. */
export function Properties({ of }: { of: Record<string, ReactNode> }) {
  return (
    <dl className="properties">
      {Object.entries(of)
        .filter(([, value]) => value || value === 0)
        .map(([name, value]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}

/** State that is kept in the address's query, so that a view can be shared and returned to. */
export function useParameter<Value extends string = string>(
  name: string,
  usual: NoInfer<Value> | "" = "",
): [Value, (value: Value | "") => void] {
  const parameters = new URLSearchParams(useSearch());
  const set = (value: Value | ""): void => {
    const next = new URLSearchParams(location.search);
    if (value === usual || value === "") next.delete(name);
    else next.set(name, value);
    navigateTo(location.pathname + (next.size > 0 ? `?${next}` : ""), { replace: true });
  };
  return [(parameters.get(name) ?? usual) as Value, set];
}

/** The same for what is typed. A browser allows only so many changes of address, so this one follows at a pause. */
export function useTypedParameter(name: string): [string, (typed: string) => void] {
  const [kept, keep] = useParameter(name);
  const [overlong, keepOverlong] = useDraft(`${location.pathname} ${name}`, sessionStorage);
  const [typed, setTyped] = useState<string>();
  const settle = useEffectEvent((text: string) => {
    const fits = String(new URLSearchParams({ text })).length <= MAX_PARAMETER;
    keep(fits ? text : "");
    keepOverlong(fits ? "" : text);
    setTyped(undefined);
  });
  useEffect(() => {
    if (typed === undefined) return;
    const now = (): void => settle(typed);
    const timer = setTimeout(now, PAUSE_MS);
    document.addEventListener("focusout", now);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("focusout", now);
    };
  }, [typed]);
  return [typed ?? (kept || overlong), setTyped];
}
