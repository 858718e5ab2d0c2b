import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Changes, ScoreOverTime } from "./changes";
import type { Session } from "./session";
import { isOfSite, type Saved } from "./store";
import { when } from "./words";

export function History({ session }: { session: Session }): JSX.Element {
  const own = session.history.filter((saved) => isOfSite(saved, session.url));
  const others = session.history.filter((saved) => !own.includes(saved));
  const choose = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const [file] = input.files ?? [];
    if (file) session.importAudit(file);
    input.value = "";
  };
  if (session.isPrivate) {
    return (
      <p class="note">This is a private window’s audit, so it is not saved. Export the report to keep it.</p>
    );
  }
  return (
    <section id="history">
      <h2>History</h2>
      {session.historyError && (
        <p class="error" role="alert">
          {session.historyError}
        </p>
      )}
      {own.length === 0 && (
        <p class="muted">Audits are saved in this browser as they run. This site has none yet.</p>
      )}
      <ScoreOverTime audits={own} />
      <AuditTable audits={own} session={session} />
      {own.length > 1 && <CompareForm key={own.length} audits={own} session={session} />}
      {session.compared && <Changes {...session.compared} />}
      {others.length > 0 && <h3>Other sites</h3>}
      <AuditTable audits={others} session={session} showsSite />
      <label class="import">
        Import an audit <input type="file" accept=".json,application/json" onChange={choose} />
      </label>
    </section>
  );
}

interface Props {
  audits: Saved[];
  session: Session;
}

function AuditTable({ audits, session, showsSite }: Props & { showsSite?: boolean }): JSX.Element | null {
  const [doomed, setDoomed] = useState<string>();
  if (audits.length === 0) return null;
  const button = (label: string, action: () => unknown, style?: string): JSX.Element => (
    <button type="button" class={style} onClick={action}>
      {label}
    </button>
  );
  return (
    <table>
      <thead>
        <tr>
          {["Audit", "Reach", "Score", "Pages", "Screens rendered", "Actions"].map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {audits.map((saved) => (
          <tr key={saved.id}>
            <td>
              {showsSite && `${URL.parse(saved.header.start)?.host}, `}
              {when(saved.header)} {saved.id === session.id && <span class="tag">shown</span>}
            </td>
            <td>
              {saved.header.reach ? `${saved.header.reach.reachable} of ${saved.header.reach.screens}` : "–"}
            </td>
            <td>{saved.header.isFinished ? (saved.header.score ?? "–") : "not finished"}</td>
            <td>{saved.header.progress.pages}</td>
            <td>{saved.header.progress.screens}</td>
            <td>
              <div class="buttons">
                {button("Open", () => session.open(saved))}
                {button("Export", () => session.exportAudit(saved))}
                {doomed === saved.id
                  ? button("Delete for good", () => session.remove(saved), "error")
                  : button("Delete", () => setDoomed(saved.id))}
              </div>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function CompareForm({ audits, session }: Props): JSX.Element {
  const [chosen, setChosen] = useState([1, 0]);
  const select = (side: number, label: string): JSX.Element => (
    <select
      aria-label={label}
      value={chosen[side]}
      onChange={(event) => setChosen(chosen.with(side, Number(event.currentTarget.value)))}
    >
      {audits.map(({ id, header }, index) => (
        <option key={id} value={index}>
          {when(header)}
        </option>
      ))}
    </select>
  );
  const compare = () =>
    session.compare(audits[Math.max(...chosen)] as Saved, audits[Math.min(...chosen)] as Saved);
  return (
    <div class="buttons compare">
      <button type="button" onClick={compare}>
        Compare
      </button>
      {select(0, "First audit")} with {select(1, "Second audit")}
    </div>
  );
}
