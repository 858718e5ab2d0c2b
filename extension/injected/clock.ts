// A worker that keeps time for the renderer. A background tab's own timers fire only once a second.

addEventListener("message", ({ data: [id, milliseconds] }: MessageEvent<[number, number]>) => {
  setTimeout(() => postMessage(id), milliseconds);
});
