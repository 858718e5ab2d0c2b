// The core's advice on a report. Its words and its colour are decided there.

import type { ComponentChildren, JSX } from "preact";
import type { Advice } from "../core";

/** `tone` is a class name: the advice's tone, or a state that has no advice. */
export type Headline = Pick<Advice, "label" | "headline"> & { tone: string };

interface HeaderProps {
  advice: Headline;
  heading?: "h1" | "h2";
  children?: ComponentChildren;
}

export function AdviceHeader({ advice, heading: Heading = "h1", children }: HeaderProps): JSX.Element {
  return (
    <header class={`verdict ${advice.tone}`}>
      <Heading aria-live="polite">
        <span class={`tag ${advice.tone}`}>{advice.label}</span> {advice.headline}
      </Heading>
      {children}
    </header>
  );
}

export function Steps({ advice: { steps } }: { advice: Advice }): JSX.Element {
  if (steps.length === 1) return <p class="step">{steps[0]}</p>;
  return (
    <ol>
      {steps.map((step) => (
        <li key={step}>{step}</li>
      ))}
    </ol>
  );
}

const UNFOLDED_STEPS = 2;

/** What is wrong, and what to do. A long cure is folded, to leave room for the links. */
export function AdviceText({ advice }: { advice: Advice }): JSX.Element | null {
  const { explanation, steps } = advice;
  if (!explanation) return null;
  return (
    <div class="cure">
      <p>{explanation}</p>
      {steps.length > UNFOLDED_STEPS ? (
        <details>
          <summary>What to do, in {steps.length} steps</summary>
          <Steps advice={advice} />
        </details>
      ) : (
        steps.length > 0 && <Steps advice={advice} />
      )}
    </div>
  );
}
