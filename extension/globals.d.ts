// Set by build.ts.
declare const BROWSER: "chromium" | "firefox" | "web";
declare const PAGE_BYTE_LIMIT: number;

declare module "*.css" {
  /** With `{ type: "text" }`. */
  const text: string;
  export default text;
}
