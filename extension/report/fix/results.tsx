// Verify's results, for the tab and for the HTML export.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Check, SideBySide, Verdict, Verification } from "../../core";
import { Paged } from "../../views/paged";
import { VerdictHeader, VerdictTag } from "../../views/verdict-header";

/** A route, or another address that did not pass. */
interface Entry {
  old: string;
  path: string;
  verdict: Verdict;
  checks: Check[];
  notes?: string[];
  sides?: SideBySide[];
}

function worstFirst({ routes, addresses }: Verification): Entry[] {
  const others = addresses
    .filter(({ check }) => check.verdict !== "pass")
    .map(({ address, check }) => ({ old: address, path: address, verdict: check.verdict, checks: [check] }));
  const all = [...routes, ...others];
  return ["fail", "unknown", "pass"].flatMap((wanted) => all.filter(({ verdict }) => verdict === wanted));
}

export function Results(props: { verification: Verification; printed?: boolean }): JSX.Element {
  const { verification, printed } = props;
  const entries = useMemo(() => worstFirst(verification), [verification]);
  return (
    <>
      <div class="conclusion">
        <VerdictHeader verdict={verification.verdict} summary={verification.summary} heading="h2" />
        <List title="Still to do:" name="missing" items={verification.missing} />
        <List title="Notes:" name="notes" items={verification.notes} />
      </div>
      <Paged items={entries} all={printed}>
        {(shown) => shown.map((entry) => <Result key={entry.old + entry.path} {...entry} isOpen={printed} />)}
      </Paged>
    </>
  );
}

function List({ title, name, items }: { title: string; name: string; items: string[] }): JSX.Element | null {
  if (items.length === 0) return null;
  return (
    <>
      <p>{title}</p>
      <ul class={name}>
        {items.map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ul>
    </>
  );
}

function Result(entry: Entry & { isOpen?: boolean }): JSX.Element {
  const { old, path, verdict, checks, notes = [], sides = [], isOpen } = entry;
  const worst = checks.find((check) => check.verdict === verdict && verdict !== "pass");
  return (
    <details class="result" open={isOpen}>
      <summary>
        <VerdictTag verdict={verdict} /> <code title={old}>{path}</code>{" "}
        <span class="muted">{worst?.evidence ?? notes[0]}</span>
      </summary>
      <table class="checks">
        <tbody>
          {checks.map(({ name, verdict, evidence, advice }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>
                <VerdictTag verdict={verdict} />
              </td>
              <td>
                <p>{evidence}</p>
                {advice && <strong>{advice}</strong>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <List title="Notes:" name="notes" items={notes} />
      {sides.length > 0 && <Sides old={old} path={path} rows={sides} />}
    </details>
  );
}

function Sides({ old, path, rows }: { old: string; path: string; rows: SideBySide[] }): JSX.Element {
  return (
    <table class="sides">
      <thead>
        <tr>
          <th scope="col">
            Before, at <code>{old}</code>
          </th>
          <th scope="col">
            Now, at <code>{path}</code>
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row, place) => (
          <tr key={place} class={row.change} title={row.change === "noise" ? "Changes by itself" : undefined}>
            <td>{row.change === "changed" && row.old ? <del>{row.old}</del> : row.old}</td>
            <td>{row.change === "changed" && row.new ? <ins>{row.new}</ins> : row.new}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
