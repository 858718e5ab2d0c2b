// Makes kits with the real program, and runs real servers with a kit's config as it was written.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { freePort, program, unbangProgram } from "../browser/support/programs.mjs";
import { until } from "../browser/support/wait.mjs";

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
export function ask(origin, path) {
  return new Promise((answered, failed) => {
    get(origin, { path, agent: false }, async (response) => {
      const body = Buffer.concat(await response.toArray()).toString();
      answered({ status: response.statusCode, location: response.headers.location, body });
    }).on("error", failed);
  });
}

const APACHE_MODULES = ["mpm_event", "authz_core", "dir", "mime", "rewrite"];

/** Each writes the least config that a site has anyway, and gives the command. With no `kit`, only files are served. */
const COMMANDS = {
  nginx({ home, site, kit, port }) {
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
      (name) => `${name}_temp_path ${home};`,
    );
    const config = `daemon off; master_process off; pid ${home}/pid; events {}
      http { access_log off; ${temporary.join(" ")}
        types { text/html html; text/javascript js; text/css css; }
        server { listen 127.0.0.1:${port}; root ${site}; ${kit ? `include ${kit}/unbang-nginx.conf;` : ""} } }`;
    writeFiles(home, { config });
    return [program("nginx"), "-e", "stderr", "-p", home, "-c", `${home}/config`];
  },
  apache({ home, site, kit, port, root }) {
    if (kit) cpSync(`${kit}/.htaccess`, join(site, decodeURI(root), ".htaccess"));
    const modules = APACHE_MODULES.map(
      (name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`,
    );
    const user = process.getuid() === 0 ? ["User #65534", "Group #65534"] : [];
    const config = [
      ...modules,
      ...user,
      `ServerName 127.0.0.1`,
      `Listen 127.0.0.1:${port}`,
      `PidFile ${home}/pid`,
    ];
    config.push(
      `ErrorLog ${home}/log`,
      "TypesConfig /dev/null",
      "AddType text/html .html",
      "AddType text/javascript .js",
    );
    config.push(
      `DocumentRoot ${site}`,
      `<Directory ${site}>`,
      "AllowOverride FileInfo Indexes",
      "</Directory>",
    );
    writeFiles(home, { config: config.join("\n") });
    return [program("apache2"), "-X", "-d", home, "-f", `${home}/config`];
  },
  caddy({ home, site, kit, port }) {
    const lines = ["{", "admin off", "}", `http://127.0.0.1:${port} {`, "bind 127.0.0.1", `root * ${site}`];
    lines.push(kit ? `import ${kit}/unbang.caddy` : "", "file_server", "}");
    writeFiles(home, { Caddyfile: lines.join("\n") });
    return [program("caddy"), "run", "--config", `${home}/Caddyfile`];
  },
  express({ site, kit, port }) {
    const use = kit ? `.use(require("${kit}/unbang-express.cjs")("${site}"))` : "";
    const app = `require("express")()${use}.use(require("express").static("${site}")).listen(${port}, "127.0.0.1")`;
    return [process.execPath, "-e", app];
  },
};

export const SERVERS = Object.keys(COMMANDS);

/** Serves the folder `site`. A kit's pages go into the app's folder, as its guide says. */
export async function start(name, { site, kit, root = "/", port }) {
  const home = scratch();
  const origin = `http://127.0.0.1:${port ?? (await freePort())}`;
  if (kit && existsSync(`${kit}/pages`))
    cpSync(`${kit}/pages`, join(site, root), { recursive: true, force: false });
  const [command, ...args] = COMMANDS[name]({ home, site, kit, root, port: new URL(origin).port });
  const env = {
    ...process.env,
    XDG_DATA_HOME: home,
    XDG_CONFIG_HOME: home,
    NODE_PATH: resolve("node_modules"),
  };
  const server = spawn(command, args, { env, stdio: ["ignore", "ignore", "pipe"] });
  const ended = once(server, "close");
  let log = "";
  server.stderr.on("data", (text) => {
    log += text;
  });
  const kill = () => server.kill("SIGKILL");
  process.once("exit", kill);
  await until(() => server.exitCode !== null || ask(origin, "/"), name, 60_000);
  if (server.exitCode !== null) throw new Error(`${name} did not start: ${log}`);
  return {
    origin,
    async stop() {
      process.off("exit", kill);
      kill();
      await ended;
    },
  };
}
