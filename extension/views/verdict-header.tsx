import type { ComponentChildren, JSX } from "preact";
import type { Verdict } from "../core";
import { AdviceHeader } from "./advice";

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

/** For a result that has no advice. */
export function VerdictHeader({ verdict, summary, ...rest }: Props): JSX.Element {
  return <AdviceHeader advice={{ tone: verdict, label: WORDS[verdict], headline: summary }} {...rest} />;
}
