import { type UIEvent, useEffect, useRef } from "react";
import { useLocation, useRouter } from "wouter";
import { useSearch } from "wouter/use-browser-location";

type Offsets = Record<string, { top: number; left: number }>;

/** A list grows as it is scrolled, and may first have to be read again. */
const PATIENCE_MS = 5000;
const READER_EVENTS = ["wheel", "pointerdown", "keydown"];

const lastQueries = new Map<string, string>();
const offsetsByView = new Map<string, Offsets>();
let isReturning = false;

addEventListener("popstate", () => {
  isReturning = true;
});
// The router announces this one.
addEventListener("pushState", () => {
  isReturning = false;
});

/** The way up to a page, with the filters that it last had. */
export function useWayBack(to = ""): { href: string; go(): void } {
  const { base } = useRouter();
  const [path, navigate] = useLocation();
  const search = useSearch();
  useEffect(() => void lastQueries.set(base + path, search), [base, path, search]);
  const href = to + (lastQueries.get(base + to) ?? "");
  return {
    href,
    go() {
      navigate(href);
      isReturning = true;
    },
  };
}

/** Props for a page's body. On the way back it, and each `data-scrolls` in it, is scrolled to where it was left. */
export function useKeptScroll(title: string) {
  const view = `${useRouter().base} ${title}${useSearch()}`;
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const offsets = offsetsByView.get(view);
    if (isReturning && offsets && ref.current) return scrollBack(ref.current, offsets);
    if (ref.current?.scrollTop === 0) offsetsByView.set(view, offsetsIn(ref.current));
  }, [view]);
  const onScrollCapture = ({ currentTarget }: UIEvent<HTMLElement>) =>
    offsetsByView.set(view, offsetsIn(currentTarget));
  return { ref, onScrollCapture };
}

function scrollersIn(body: HTMLElement): Map<string, HTMLElement> {
  const all = [body, ...body.querySelectorAll<HTMLElement>("[data-scrolls]")];
  return new Map(all.map((one) => [one.dataset.scrolls ?? "", one]));
}

function offsetsIn(body: HTMLElement): Offsets {
  return Object.fromEntries(
    [...scrollersIn(body)].map(([name, one]) => [name, { top: one.scrollTop, left: one.scrollLeft }]),
  );
}

/** Tries at each frame until all is in place, or the reader takes over. Gives the function that stops it. */
function scrollBack(body: HTMLElement, offsets: Offsets): () => void {
  const stopper = new AbortController();
  const { signal } = stopper;
  const deadline = performance.now() + PATIENCE_MS;
  for (const type of READER_EVENTS)
    addEventListener(type, () => stopper.abort(), { signal, passive: true, capture: true });
  const step = (): void => {
    if (signal.aborted) return;
    const scrollers = scrollersIn(body);
    const short = Object.entries(offsets).filter(([name, offset]) => {
      const scroller = scrollers.get(name);
      scroller?.scrollTo(offset);
      return !scroller || offset.top - scroller.scrollTop > 1;
    });
    if (short.length > 0 && performance.now() < deadline) requestAnimationFrame(step);
    else stopper.abort();
  };
  step();
  return () => stopper.abort();
}
