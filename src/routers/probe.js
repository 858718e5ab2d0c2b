// biome-ignore-all lint/correctness/noUnusedVariables: the routers' probes use these
(() => {
  const page = window;
  const elements = [document.body, ...document.querySelectorAll("body > *, body > * > *, #app, #root")];
  const vueRouter = () => elements.find((element) => element?.__vue__?.$router).__vue__.$router;

  /** The whole path of each route in a tree of them, where a child's path may continue its parent's. */
  const paths = (routes, parent = "") =>
    routes.flatMap(({ path = "", redirect, children }) => {
      const whole = path.startsWith("/") ? path : `${parent.replace(/\/$/, "")}${path && "/"}${path}` || "/";
      return [...(redirect ? [] : [whole]), ...(Array.isArray(children) ? paths(children, whole) : [])];
    });

  /** The props of React's components, from the top down. */
  const reactProps = () => {
    const fibers = elements.flatMap((element) => {
      const key = Object.keys(element ?? {}).find((name) => name.startsWith("__reactContainer"));
      const legacy = element?._reactRootContainer;
      return (key ? element[key]?.stateNode : (legacy?._internalRoot ?? legacy))?.current ?? [];
    });
    for (let index = 0; index < fibers.length && index < 5000; index++) {
      fibers.push(...[fibers[index].child, fibers[index].sibling].filter(Boolean));
    }
    return fibers.map((fiber) => fiber.memoizedProps).filter(Boolean);
  };

  const lines = [];
  for (const [name, read] of Object.entries({ __PROBES__ })) {
    try {
      const routes = read();
      if (Array.isArray(routes)) lines.push(name, ...[...new Set(routes)].map((route) => `${name} ${route}`));
    } catch {}
  }
  return lines.join("\n");
})();
