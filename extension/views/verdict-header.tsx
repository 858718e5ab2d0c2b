import type { ComponentChildren, JSX } from "preact";
import type { Verdict } from "../core";

type State = Verdict | "warning" | "working" | "unreadable";

const WORDS: Record<State, string> = {
  pass: "Pass",
  fail: "Fail",
  unknown: "Unknown",
  warning: "Warning",
  working: "Working",
  unreadable: "Not checked",
};

export function VerdictTag({ verdict }: { verdict: State }): JSX.Element {
  return <span class={`tag ${verdict}`}>{WORDS[verdict]}</span>;
}

interface Props {
  verdict: State;
  summary: string;
  heading?: "h1" | "h2";
  children?: ComponentChildren;
}

export function VerdictHeader({ verdict, summary, heading: Heading = "h1", children }: Props): JSX.Element {
  return (
    <header class={`verdict ${verdict}`}>
      <Heading aria-live="polite">
        <VerdictTag verdict={verdict} /> {summary}
      </Heading>
      {children}
    </header>
  );
}
