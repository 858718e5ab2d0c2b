// The link graph as visitors see it and as a crawler does. The core lays both out.

import type { ComponentChildren, JSX } from "preact";
import type { Dot, GraphLayout, GraphView, Reach } from "../../core";
import { counted } from "./words";

const RADIUS = 150;
const LABEL_CHARACTERS = 19;
/** With more dots than this, level labels would overlap. */
const LEVEL_LABELS = 10;

export function Graphs({
  layout,
  reach,
  children,
}: {
  layout: GraphLayout;
  reach: Reach;
  children?: ComponentChildren;
}): JSX.Element | null {
  const { visitor, crawler } = layout;
  if (visitor.dots.length === 0) return null;
  const isLevel = visitor.dots.length <= LEVEL_LABELS;
  const lost = visitor.dots.filter((dot) => crawler.dots[dot.becomes]?.routes);
  return (
    <section id="graph">
      <h2>What a crawler sees</h2>
      <div class={isLevel ? "graphs few" : "graphs"}>
        <Figure who="Visitors see" what={counted(reach.screens, "screen")} view={visitor}>
          {visitor.dots.map((dot, index) => (
            <Mark key={index} dot={dot} isLevel={isLevel} />
          ))}
        </Figure>
        <Figure who="A crawler sees" what={counted(reach.reachable, "address")} view={crawler}>
          {lost.map((dot, index) => (
            <g key={index} class="lost">
              <path d={`M${at(dot)}L${at(crawler.dots[dot.becomes] as Dot)}`} />
              <circle r={3.5} transform={`translate(${at(dot)})`} />
            </g>
          ))}
          {crawler.dots.map((dot, index) => (
            <Mark key={index} dot={dot} isLevel={isLevel} />
          ))}
        </Figure>
      </div>
      <div class="toolbar">
        <ul class="legend">
          <li class="pass">passing page</li>
          <li class="fail">failing page</li>
          <li class="unknown">unknown page</li>
          <li class="route">route after #</li>
          <li class="lost">lost to a crawler</li>
        </ul>
        {children}
      </div>
    </section>
  );
}

function at({ x, y }: Dot, scale = 1): string {
  return `${(x * RADIUS * scale).toFixed(1)} ${(y * RADIUS * scale).toFixed(1)}`;
}

interface FigureProps {
  who: string;
  what: string;
  view: GraphView;
  children: ComponentChildren;
}

function Figure({ who, what, view: { dots, edges }, children }: FigureProps): JSX.Element {
  const curve = ([a, b]: [number, number]): string => {
    const [from, to] = [dots[a] as Dot, dots[b] as Dot];
    return `M${at(from)}Q${at({ ...from, x: from.x + to.x, y: from.y + to.y }, 0.25)} ${at(to)}`;
  };
  return (
    <figure>
      <figcaption>
        {who} <strong>{what}</strong>
      </figcaption>
      <svg
        viewBox="-295 -295 590 590"
        preserveAspectRatio="xMidYMid slice"
        role="img"
        aria-label={`${who} ${what}`}
      >
        <path
          class="edges"
          d={edges.map(curve).join("")}
          opacity={Math.min(0.6, 5 / Math.sqrt(edges.length))}
        />
        {children}
      </svg>
    </figure>
  );
}

function Mark({ dot, isLevel }: { dot: Dot; isLevel: boolean }): JSX.Element {
  const { x, y, pages, routes, label } = dot;
  const screens = pages + routes;
  const isCollapsed = pages > 0 && routes > 0;
  const radius = isCollapsed
    ? Math.min(24, 7 + 2.5 * Math.sqrt(screens))
    : Math.min(8, 4 + Math.log10(screens) * 2);
  const number = isCollapsed ? pages : screens;
  const suffix = number > 1 ? ` (${number})` : "";
  const text = shorten(label, LABEL_CHARACTERS - suffix.length) + suffix;
  const isInside = Math.hypot(x, y) < 0.8;
  return (
    <g class={`dot ${pages > 0 ? dot.verdict : "route"}`} transform={`translate(${at(dot)})`}>
      <title>{`${label}: ${counted(screens, "screen")}`}</title>
      <circle r={radius} />
      {isCollapsed && (
        <text class="count" text-anchor="middle">
          {screens}
        </text>
      )}
      {isInside ? (
        <text class="inside" text-anchor="middle" y={radius + 14}>
          {text}
          <tspan x={0} dy={18}>
            {screens} screens, {counted(pages, "address")}
          </tspan>
        </text>
      ) : (
        <text {...outward(dot, radius + 5, isLevel)}>{text}</text>
      )}
    </g>
  );
}

function outward({ x, y }: Dot, gap: number, isLevel: boolean): JSX.IntrinsicElements["text"] {
  const isLeft = x < -0.01;
  const anchor = isLeft ? "end" : "start";
  if (isLevel) return { x: x * gap, y: y * (gap + 5), "text-anchor": Math.abs(x) < 0.2 ? "middle" : anchor };
  const degrees = (Math.atan2(y, x) * 180) / Math.PI + (isLeft ? 180 : 0);
  return { x: isLeft ? -gap : gap, transform: `rotate(${degrees.toFixed(1)})`, "text-anchor": anchor };
}

/** Addresses differ most at their ends, but a group is known by its start. */
function shorten(label: string, most: number): string {
  if (label.length <= most) return label;
  return label.endsWith("…")
    ? `${label.slice(0, most - 1)}…`
    : `${label.slice(0, 6)}…${label.slice(7 - most)}`;
}
