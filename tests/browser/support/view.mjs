import { readFileSync } from "node:fs";
import { until } from "./wait.mjs";

/** A tab or a popup, in either browser. A driver supplies `run(source)`, `screenshot`, `close` and, for a tab, `goto`. */
export class View {
  constructor(driver) {
    Object.assign(this, driver);
  }

  /** Runs a function in the page. Arguments and result travel as JSON. */
  async evaluate(action, ...args) {
    const call = `(${action})(...${JSON.stringify(args)})`;
    const json = await this.run(`(async () => JSON.stringify(await ${call}) ?? "null")()`);
    return JSON.parse(json);
  }

  waitFor(action, ...args) {
    return until(() => this.evaluate(action, ...args), `${action} ${args}`);
  }

  text(selector = "body") {
    // biome-ignore lint/performance/useDomNodeTextContent: tests read what people see
    return this.evaluate((selector) => document.querySelector(selector)?.innerText, selector);
  }

  texts(selector) {
    return this.evaluate(
      (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent),
      selector,
    );
  }

  async waitForText(pattern, selector = "body", timeout = undefined) {
    let text;
    const matches = async () => {
      text = await this.text(selector);
      return pattern.test(text ?? "");
    };
    await until(matches, pattern, timeout).catch((error) => {
      throw new Error(`${error.message} in: ${text?.slice(0, 2000)}`, { cause: error.cause });
    });
    return text;
  }

  /** Presses the button or summary whose text starts with `label`. */
  press(label) {
    return this.waitFor((label) => {
      const controls = [...document.querySelectorAll("button:enabled, summary")];
      const control = controls.find((control) => control.textContent.trim().startsWith(label));
      control?.click();
      return Boolean(control);
    }, label);
  }

  fill(selector, value) {
    const fill = (selector, value) => {
      const field = document.querySelector(selector);
      field.value = value;
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    };
    return this.evaluate(fill, selector, value);
  }

  /** Gives a file input these files, as `{ name: Buffer or string }`. */
  chooseFiles(selector, files) {
    const choose = (selector, files) => {
      const transfer = new DataTransfer();
      for (const [name, base64] of files) transfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
      const input = document.querySelector(selector);
      input.files = transfer.files;
      input.dispatchEvent(new Event("change", { bubbles: true }));
    };
    const encoded = Object.entries(files).map(([name, bytes]) => [
      name,
      Buffer.from(bytes).toString("base64"),
    ]);
    return this.evaluate(choose, selector, encoded);
  }

  /** What axe-core objects to. Chromium only, where a script can be run past the page's CSP. */
  async accessibilityViolations() {
    await this.run(readFileSync("node_modules/axe-core/axe.min.js", "utf8"));
    return this.evaluate(async () => {
      const { violations } = await axe.run();
      return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
    });
  }
}
