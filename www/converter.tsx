import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { addressForms } from "../extension/core";
import { CopyButton } from "../extension/views/copy-button";
import { messageOf } from "../extension/views/errors";

export function Converter(): JSX.Element {
  const [address, setAddress] = useState("");
  const [root, setRoot] = useState("");
  return (
    <section class="converter">
      <h2>Convert one address</h2>
      <div class="fields">
        <label>
          Address, in any form
          <input
            name="address"
            inputMode="url"
            placeholder="https://example.com/#!/products"
            spellcheck={false}
            onInput={(event) => setAddress(event.currentTarget.value.trim())}
          />
        </label>
        <label>
          App’s root (optional)
          <input
            name="address-root"
            placeholder="/app/"
            spellcheck={false}
            onInput={(event) => setRoot(event.currentTarget.value.trim())}
          />
        </label>
      </div>
      <div aria-live="polite">{address && <Forms address={address} root={root || undefined} />}</div>
    </section>
  );
}

function Forms({ address, root }: { address: string; root: string | undefined }): JSX.Element {
  try {
    const { pretty, ugly, real, reason } = addressForms(address, root);
    const forms = { "Real path": real, "With #!": pretty, "With _escaped_fragment_ (retired)": ugly };
    return (
      <>
        <dl>
          {Object.entries(forms).map(([name, form]) => (
            <div key={name}>
              <dt class="muted">{name}</dt>
              <dd class="real">
                {form
                  ? [<code key="form">{form}</code>, <CopyButton key="copy" text={form} what={form} />]
                  : "None"}
              </dd>
            </div>
          ))}
        </dl>
        <p>{reason}</p>
      </>
    );
  } catch (error) {
    return <p class="error">{messageOf(error)}</p>;
  }
}
