import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../views/errors";

type Action = () => unknown;

/** Runs what a control does. The element shows why that failed, or any sentence that it gave. */
export function useAttempt(): [attempt: (action: Action) => Promise<void>, outcome: JSX.Element] {
  const [outcome, setOutcome] = useState({ text: "", failed: false });
  const attempt = async (action: Action): Promise<void> => {
    try {
      const text = await action();
      setOutcome({ text: typeof text === "string" ? text : "", failed: false });
    } catch (error) {
      setOutcome({ text: messageOf(error), failed: true });
    }
  };
  const element = (
    <p class={`outcome ${outcome.failed ? "error" : "status"}`} role={outcome.failed ? "alert" : "status"}>
      {outcome.text}
    </p>
  );
  return [attempt, element];
}
