// For each server: a site's own config, with a kit added in its guide's words, and the command that runs it.

import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fromGuide } from "../browser/support/fix-tab.mjs";
import { program } from "../browser/support/programs.mjs";

const APACHE_MODULES = "mpm_event authz_core dir mime rewrite headers setenvif alias proxy proxy_fcgi".split(
  " ",
);

function write(home, name, text) {
  writeFileSync(join(home, name), text);
  return join(home, name);
}

/** `own.hasFrontController` takes the guide's steps for such a site. */
export const COMMANDS = {
  nginx({ home, site, kit, port, own, escaped }) {
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
      (name) => `${name}_temp_path ${home};`,
    );
    const include = kit ? fromGuide(kit, "include").replace("/etc/nginx", kit) : "";
    const line = kit ? fromGuide(kit, "rewrite") : "";
    const config = `daemon off; master_process off; pid ${home}/pid; events {}
      http { access_log off; ${temporary.join(" ")}
        types { text/html html htm; text/javascript js; text/css css; }
        server { listen 127.0.0.1:${port}; root ${site}; ${own.server ?? ""}
          ${include} ${escaped ? `include ${kit}/escaped-fragment/unbang-escaped-fragment.conf;` : ""}
          location / { ${own.isAliased ? `alias ${site}/;` : ""} ${own.location ?? ""}
            ${own.hasFrontController ? line.replace("$unbang_route", "$unbang_mapped") : line} } } }`;
    return [program("nginx"), "-e", "stderr", "-p", home, "-c", write(home, "config", config)];
  },

  apache({ home, site, kit, port, root, own, escaped }) {
    const condition = kit && own.hasFrontController ? fromGuide(kit, "RewriteCond") : "";
    write(
      site,
      ".htaccess",
      `${own.htaccess ?? ""}\n`.replace(/^RewriteRule .* index\.php/m, `${condition}$&`),
    );
    const added = [kit && ".htaccess", escaped && "escaped-fragment/htaccess.txt"].filter(Boolean);
    for (const name of added)
      appendFileSync(join(site, decodeURI(root), ".htaccess"), readFileSync(join(kit, name)));
    const config = [
      ...APACHE_MODULES.map((name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`),
      ...(process.getuid() === 0 ? ["User #65534", "Group #65534"] : []),
      `ServerName 127.0.0.1\nListen 127.0.0.1:${port}\nPidFile ${home}/pid\nErrorLog ${home}/log`,
      "TypesConfig /dev/null\nAddType text/html .html .htm\nAddType text/javascript .js",
      `DocumentRoot ${site}\n<Directory ${site}>\nAllowOverride FileInfo Indexes\n</Directory>`,
      own.server ?? "",
    ];
    return [program("apache2"), "-X", "-d", home, "-f", write(home, "config", config.join("\n"))];
  },

  caddy({ home, site, kit, port, own, escaped }) {
    if (kit) cpSync(kit, home, { recursive: true });
    if (kit && own.repeated) {
      const config = readFileSync(join(kit, "unbang.caddy"), "utf8");
      write(home, "unbang.caddy", config.replace(/#.* go here\./, own.repeated));
    }
    const added = kit
      ? fromGuide(kit, own.hasFrontController ? "mapped" : "handle_errors")
      : "handle_errors {\n}";
    const lines = [
      `{\nadmin off\n}\nhttp://127.0.0.1:${port} {\nbind 127.0.0.1\nroot * ${site}`,
      own.site ?? "",
      escaped ? "import escaped-fragment/unbang-escaped-fragment.caddy" : "",
      "file_server {\nindex index.html index.htm\n}",
      added.replace("\n}", `\n${own.errors ?? ""}\n}`),
      "}",
    ];
    return [program("caddy"), "run", "--config", write(home, "Caddyfile", lines.join("\n"))];
  },

  express({ home, site, kit, port, own, escaped }) {
    if (kit) cpSync(kit, home, { recursive: true });
    const options = own.hasFrontController ? '", { onlyMapped: true })' : '")';
    const script = `const express = require("${resolve("node_modules/express")}");
      const app = express();
      const site = "${site}";
      ${escaped ? fromGuide(kit, "escaped").replace("./", "./escaped-fragment/") : ""}
      ${own.first ?? "app.use(express.static(site));"}
      ${kit ? fromGuide(kit, "unbang-express").replace(/"public(.*)"\)/, `"${site}$1${options}`) : ""}
      ${own.last ?? ""}
      app.listen(${port}, "127.0.0.1");`;
    return [process.execPath, write(home, "server.cjs", script)];
  },
};
