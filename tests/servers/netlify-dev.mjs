// Serves the project in the current folder with Netlify's own runtime, on the port that it is given.

import { createServer } from "node:http";
import { NetlifyDev } from "@netlify/dev";
import { fromWebResponse, toWebRequest } from "@netlify/dev-utils";

// The runtime would follow a 301 that passes through an edge function. The platform hands it on.
const { fetch } = globalThis;
globalThis.fetch = (address, options) =>
  fetch(address, options instanceof Request ? new Request(options, { redirect: "manual" }) : options);

const port = Number(process.argv[2]);
const unused = ["aiGateway", "blobs", "database", "geolocation", "images"];
const netlify = new NetlifyDev({
  ...Object.fromEntries(unused.map((name) => [name, { enabled: false }])),
  serverAddress: `http://localhost:${port}`,
});
await netlify.start();
createServer(async (request, response) => {
  const answer = await netlify.handle(toWebRequest(request));
  await fromWebResponse(answer ?? new Response(null, { status: 404 }), response);
}).listen(port, "127.0.0.1");
