// Makes kits with the real program, and runs real servers with a kit's config as it was written.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { freePort, unbangProgram } from "../browser/support/programs.mjs";
import { until } from "../browser/support/wait.mjs";
import { COMMANDS } from "./commands.mjs";

/** Readable by all, as a server started by root reads as another user. It goes when the tests end. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(scratches, "folder-"));
  chmodSync(folder, 0o755);
  writeFiles(folder, files);
  return folder;
}
const scratches = mkdtempSync(join(tmpdir(), "unbang-"));
chmodSync(scratches, 0o755);
process.once("exit", () => rmSync(scratches, { recursive: true, force: true }));

export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

export function unbang(args, { input, profile } = {}) {
  const run = spawnSync(unbangProgram(profile), args, { input, encoding: "utf8", maxBuffer: 1 << 30 });
  if (run.error || run.status > 1) throw run.error ?? new Error(run.stderr);
  return run.stdout;
}

export function anchors(hrefs) {
  return hrefs
    .map((href) => `<a href="${href.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}">x</a>\n`)
    .join("");
}

/** `routes` holds an old address, then its real path or null to leave it out. */
export function mapJson(root, routes) {
  const rows = routes.map(([old, path]) => ({ old, path: path ?? "", leftOut: path === null }));
  return JSON.stringify({ version: 1, root, routes: rows });
}

/** Gives the kit's folder. */
export function makeKit(server, url, routes, profile) {
  const report = unbang(["check", "-", "--url", url, "--format", "json"], {
    input: anchors(["#!/"]),
    profile,
  });
  const folder = scratch({ "report.json": report, "map.json": mapJson(new URL(url).pathname, routes) });
  const at = (name) => join(folder, name);
  unbang(["kit", at("report.json"), "--server", server, "--map", at("map.json"), "--out", at("kit")], {
    profile,
  });
  return at("kit");
}

/** Sends `path` as it is, which `fetch` would tidy. */
export function ask(origin, path, options = {}) {
  return new Promise((answered, failed) => {
    const read = async (response) => {
      const body = Buffer.concat(await response.toArray()).toString();
      const { statusCode: status, headers } = response;
      answered({ status, location: headers.location, headers, body });
    };
    request(origin, { path, agent: false, ...options }, read)
      .on("error", failed)
      .end();
  });
}

/** Starts a program, with a home folder of its own, and waits until `isReady`. */
export async function launch([command, ...args], isReady, { env, cwd } = {}) {
  const home = scratch();
  const server = spawn(command, args, {
    cwd,
    env: { ...process.env, HOME: home, XDG_DATA_HOME: home, XDG_CONFIG_HOME: home, ...env },
    stdio: ["ignore", "pipe", "pipe"],
    // In a group of its own, so that its workers end with it.
    detached: true,
  });
  const ended = once(server, "exit");
  let log = "";
  for (const stream of [server.stdout, server.stderr])
    stream.on("data", (text) => {
      log += text;
    });
  const kill = () => server.exitCode ?? server.signalCode ?? process.kill(-server.pid, "SIGKILL");
  const stop = async () => {
    process.off("exit", kill);
    kill();
    await ended;
  };
  process.once("exit", kill);
  const isUp = await until(() => server.exitCode !== null || isReady(), command, 120_000).catch(() => false);
  if (isUp && server.exitCode === null) return { stop, log: () => log };
  await stop();
  throw new Error(`${command} did not start: ${log}`);
}

/**
 * Serves the folder `site`, with the kit added as its guide says. `own` is the site's own config, and
 * `escaped` adds the optional redirect.
 */
export async function start(name, { site, kit, root = "/", port, own = {}, escaped = false }) {
  port ??= await freePort();
  const origin = `http://127.0.0.1:${port}`;
  if (kit && existsSync(`${kit}/pages`))
    cpSync(`${kit}/pages`, join(site, root), { recursive: true, force: false });
  const command = COMMANDS[name]({ home: scratch(), site, kit, root, port, own, escaped });
  return { origin, ...(await launch(command, () => ask(origin, "/"))) };
}
