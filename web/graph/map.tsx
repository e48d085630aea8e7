import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { labelOf } from "../../src/record/decisions/decision.ts";
import { StatusIcon } from "../decisions/status.tsx";
import { type Box, layOut, routeOf } from "./layout.ts";
import { categoryOf, type ViewProps } from "./lists.tsx";

const OVERSCAN = 300;
/** Past this, only the selected decision's citations are drawn: more lines would hide every one of them. */
const MAX_CITATIONS_IN_VIEW = 60;

/** Only what is near the window is rendered, so a large map opens as fast as a small one. */
export function MapView({ graph, selected, onSelect }: ViewProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [scrolled, setScrolled] = useState(0);
  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    const measure = (): void => setWidth((before) => element.clientWidth || before);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);

  const layout = useMemo(() => width > 0 && layOut(graph, width, categoryOf), [graph, width]);
  const links = useMemo(() => {
    const kinds = { supersession: graph.supersession_edges, citation: graph.citation_edges };
    return layout
      ? Object.entries(kinds).flatMap(([kind, edges]) =>
          edges.map((edge) => ({ kind, ...edge, ...routeOf(edge, layout) })),
        )
      : [];
  }, [graph, layout]);

  const selectedY = layout && selected !== undefined ? layout.cards.get(selected)?.y : undefined;
  useEffect(() => {
    const element = scroller.current as HTMLElement;
    const isInView =
      selectedY === undefined ||
      (selectedY > element.scrollTop && selectedY < element.scrollTop + element.clientHeight - 60);
    if (!isInView) element.scrollTo({ top: selectedY - element.clientHeight / 3 });
  }, [selectedY]);

  const [from, to] = [scrolled - OVERSCAN, scrolled + innerHeight + OVERSCAN];
  const isNear = ({ y, height }: Box): boolean => y + height > from && y < to;
  const isLit = (link: { from: number; to: number }): boolean => link.from === selected || link.to === selected;
  const near = links.filter(({ top, bottom }) => bottom > from && top < to);
  const isCrowded = near.filter(({ kind }) => kind === "citation").length > MAX_CITATIONS_IN_VIEW;
  const drawn = near.filter((link) => link.kind === "supersession" || !isCrowded || isLit(link));
  const neighbours = new Set(links.filter(isLit).flatMap((link) => [link.from, link.to]));
  const placed = ({ x, y, width: across, height }: Box) => ({ left: x, top: y, width: across, height });

  return (
    <>
      <div
        ref={scroller}
        className="map"
        onScroll={(event) => setScrolled(Math.round(event.currentTarget.scrollTop / 100) * 100)}
      >
        {layout && (
          <div style={{ height: layout.height }}>
            {layout.regions.filter(isNear).map((region) => (
              <div key={`${region.x} ${region.y}`} className="map-region" style={placed(region)}>
                {region.title}{" "}
                <span className="muted">
                  · {region.count} {region.count === 1 ? "decision" : "decisions"}
                </span>
              </div>
            ))}
            <svg width={width} height={layout.height} aria-hidden>
              <marker
                id="arrow"
                viewBox="0 0 8 8"
                refX="7"
                refY="4"
                markerWidth="8"
                markerHeight="8"
                markerUnits="userSpaceOnUse"
                orient="auto-start-reverse"
              >
                <path d="M0 0.5 8 4 0 7.5z" />
              </marker>
              {drawn.map((link) => (
                <path
                  key={`${link.from} ${link.to}`}
                  className={`${link.kind} ${isLit(link) ? "lit" : ""}`}
                  d={link.path}
                  {...(link.kind === "supersession" && {
                    [link.isUpwards ? "markerStart" : "markerEnd"]: "url(#arrow)",
                  })}
                />
              ))}
            </svg>
            {[...layout.cards.values()].filter(isNear).map(({ node: { number, title, status }, ...box }) => (
              <button
                key={number}
                type="button"
                className={`map-card ${status} ${neighbours.has(number) ? "lit" : ""}`}
                style={placed(box)}
                title={title}
                aria-current={number === selected}
                data-row
                onClick={() => onSelect(number)}
              >
                <StatusIcon status={status} />
                <span className="clamp">
                  <span className="id">{labelOf(number)}</span> {title}
                </span>
              </button>
            ))}
          </div>
        )}
      </div>
      <p className="map-legend">
        <i /> Superseded by <i className="citation" /> {isCrowded ? "Citation, of the selected decision" : "Citation"}
      </p>
    </>
  );
}
