import type { JSX } from "preact";
import { useState } from "preact/hooks";

export function CopyButton({ text, what }: { text: string; what: string }): JSX.Element {
  const [label, setLabel] = useState("Copy");
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setLabel("Copied");
    } catch {
      setLabel("Copy failed");
    }
    setTimeout(() => setLabel("Copy"), 1500);
  };
  return (
    <button type="button" class="copy" aria-label={`${label} ${what}`} aria-live="polite" onClick={copy}>
      {label}
    </button>
  );
}
