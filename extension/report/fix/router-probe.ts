// Asks the page's own world which router runs there, and for its table of routes.

// biome-ignore lint/suspicious/noExplicitAny: other people's globals, in any state
type Foreign = any;

/** It is sent to the page as source, so it can use nothing from outside itself. */
function probe(): string {
  const page: Foreign = window;
  const elements: Foreign[] = [document.body, ...document.querySelectorAll("body > *, body > * > *, #app")];
  const vue = () => elements.find((element) => element?.__vue__?.$router).__vue__.$router;
  const paths = (routes: Foreign[]) => routes.filter((route) => !route.redirect).map((route) => route.path);

  // Each gives its routes. One that throws, or gives no list, is not running.
  const routers: Record<string, () => unknown> = {
    angularjs() {
      const injector = page.angular
        .element(document.querySelector("[ng-app], [data-ng-app], .ng-scope"))
        .injector();
      const routes: Foreign = injector.has("$route") ? injector.get("$route").routes : {};
      return Object.keys(routes).filter((path) => !routes[path].redirectTo);
    },
    angular: () => page.getAllAngularRootElements().length > 0 && [],
    "vue-router-0": () => vue()._recognizer && [],
    "vue-router-3": () => paths(vue().getRoutes?.() ?? vue().options.routes),
    "vue-router-4": () =>
      paths(
        elements
          .find((element) => element?.__vue_app__)
          .__vue_app__.config.globalProperties.$router.getRoutes(),
      ),
    "react-router": () => page.__reactRouterVersion && [],
    backbone: () =>
      page.Backbone.History.started &&
      page.Backbone.history.handlers.map(({ route }: Foreign) => route.source),
    ember: () => page.Ember.VERSION && [],
    mithril: () => typeof page.m.route.get() === "string" && [],
    "page-js": () => page.page.callbacks.length > 0 && [],
    navigo: () => typeof page.Navigo === "function" && [],
  };
  const lines: string[] = [];
  for (const [name, read] of Object.entries(routers)) {
    try {
      const routes = read();
      if (Array.isArray(routes)) lines.push([name, ...routes.map((route) => `${name} ${route}`)].join("\n"));
    } catch {}
  }
  return lines.join("\n");
}

const PATIENCE_MS = 3000;

/** The page can change what the probe gives, so only text is taken, and the core checks each line. */
export async function runningRouters(tabId: number, mostBytes: number): Promise<string> {
  const asked = chrome.scripting.executeScript({ target: { tabId }, world: "MAIN", func: probe });
  const silence = new Promise<undefined>((giveUp) => setTimeout(giveUp, PATIENCE_MS));
  const result: unknown = (await Promise.race([asked.catch(() => undefined), silence]))?.[0]?.result;
  return typeof result === "string" ? result.slice(0, mostBytes) : "";
}
