// Asks the page's own world which router runs there, and for its table of routes.

const PATIENCE_MS = 3000;

/** The page can change what the probe gives, so only text is taken, and the core checks each line. */
export async function runningRouters(tabId: number, mostBytes: number): Promise<string> {
  const asked = chrome.scripting.executeScript({
    target: { tabId },
    world: "MAIN",
    files: ["router-probe.js"],
  });
  const silence = new Promise<undefined>((giveUp) => setTimeout(giveUp, PATIENCE_MS));
  const result: unknown = (await Promise.race([asked.catch(() => undefined), silence]))?.[0]?.result;
  return typeof result === "string" ? result.slice(0, mostBytes).toWellFormed() : "";
}
