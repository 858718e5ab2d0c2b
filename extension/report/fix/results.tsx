// Verify's results, for the tab and for the HTML export.

import type { JSX } from "preact";
import type { RouteResult, Verification } from "../../core";
import { Paged } from "../../views/paged";
import { VerdictHeader, VerdictTag } from "../../views/verdict-header";

export function Conclusion({ verification }: { verification: Verification }): JSX.Element {
  return (
    <div class="conclusion">
      <VerdictHeader verdict={verification.verdict} summary={verification.summary} heading="h2" />
      {verification.missing.length > 0 && (
        <>
          <p>Still to do:</p>
          <ul class="missing">
            {verification.missing.map((step) => (
              <li key={step}>{step}</li>
            ))}
          </ul>
        </>
      )}
    </div>
  );
}

export function RouteResults({ routes, printed }: { routes: RouteResult[]; printed?: boolean }): JSX.Element {
  return (
    <Paged items={routes} all={printed}>
      {(shown) =>
        shown.map((route) => (
          <details class="result" key={route.old} open={printed}>
            <summary>
              <VerdictTag verdict={route.verdict} /> <code title={route.old}>{route.path}</code>{" "}
              <span class="muted">
                {
                  route.checks.find(({ verdict }) => verdict === route.verdict && verdict !== "pass")
                    ?.evidence
                }
              </span>
            </summary>
            <table>
              <tbody>
                {route.checks.map(({ name, verdict, evidence, advice }) => (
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
          </details>
        ))
      }
    </Paged>
  );
}
