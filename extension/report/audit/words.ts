import type { AuditHeader } from "../../core";

export function counted(number: number, noun: string): string {
  const plural = noun.endsWith("s") ? `${noun}es` : `${noun}s`;
  return `${number} ${number === 1 ? noun : plural}`;
}

export function when({ started }: AuditHeader): string {
  return new Date(started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
}
