// The shop's home-made router, which keeps the route after "#!".

/** @param {(route: string) => void} render */
window.startRouter = (render) => {
  const drawCurrent = () => render(location.hash.slice(2) || "/");
  addEventListener("hashchange", drawCurrent);
  drawCurrent();
};

/** @param {string} route */
window.hrefFor = (route) => `#!${route}`;
