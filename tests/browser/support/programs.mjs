import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";

const tools =
  process.env.UNBANG_TOOLS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "unbang");
const folders = [
  ...process.env.PATH.split(delimiter),
  join(tools, "bin"),
  join(tools, "conda/bin"),
  "/usr/sbin",
];

/** The first of these programs that is installed. */
export function program(...names) {
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not installed. ./build.sh test installs it.`);
  return found;
}

export function unbangProgram(profile = "debug") {
  return resolve(process.env.CARGO_TARGET_DIR ?? "target", profile, "unbang");
}

export async function freePort() {
  const server = createServer();
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  const { port } = server.address();
  await new Promise((done) => server.close(done));
  return port;
}
