import { type JSX, render } from "preact";
import { useRef, useState } from "preact/hooks";
import "../extension/views/theme.css";
import "../extension/views/report.css";
import "./www.css";
import { coreReady } from "../extension/core";
import { messageOf } from "../extension/views/errors";
import { Checker } from "./checker";
import { Converter } from "./converter";

function Tools(): JSX.Element {
  const [address, setAddress] = useState("");
  const field = useRef<HTMLInputElement>(null);
  const convert = (address: string): void => {
    if (address) setAddress(address);
    field.current?.focus();
  };
  return (
    <>
      <Checker convert={convert} />
      <Converter address={address} setAddress={setAddress} field={field} />
    </>
  );
}

const tools = document.getElementById("tools") as HTMLElement;
tools.replaceChildren();

coreReady.then(
  () => render(<Tools />, tools),
  (error: unknown) => render(<p class="error">The checker could not start: {messageOf(error)}</p>, tools),
);
