// The shop's home-made router, which keeps the route after "#!".

/** @param {(route: string) => void} draw */
window.startRouter = (draw) => {
  const drawCurrent = () => draw(location.hash.slice(2) || "/");
  addEventListener("hashchange", drawCurrent);
  drawCurrent();
};

/** @param {string} route */
window.hrefFor = (route) => `#!${route}`;
