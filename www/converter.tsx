import type { JSX, Ref } from "preact";
import { useState } from "preact/hooks";
import { addressForms } from "../extension/core";
import { CopyButton } from "../extension/views/copy-button";
import { messageOf } from "../extension/views/errors";

interface Props {
  address: string;
  setAddress(address: string): void;
  field: Ref<HTMLInputElement>;
}

export function Converter({ address, setAddress, field }: Props): JSX.Element {
  const [root, setRoot] = useState("");
  return (
    <section class="converter">
      <h2>Convert one address</h2>
      <div class="fields">
        <label>
          Address, in any form
          <input
            name="address"
            ref={field}
            value={address}
            inputMode="url"
            placeholder="https://example.com/#!/products"
            spellcheck={false}
            onInput={(event) => setAddress(event.currentTarget.value)}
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
      <div aria-live="polite">{address.trim() && <Forms address={address} root={root || undefined} />}</div>
    </section>
  );
}

function Forms({ address, root }: { address: string; root: string | undefined }): JSX.Element {
  try {
    const { pretty, ugly, real, reason, warning } = addressForms(address, root);
    const forms = { "Real path": real, "With #!": pretty, "With _escaped_fragment_ (retired)": ugly };
    return (
      <>
        {warning && <p class="note">{warning}</p>}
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
