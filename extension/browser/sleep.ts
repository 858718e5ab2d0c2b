// A pause that keeps its length when this tab is in the background.

let clock: Worker | undefined;
const sleepers = new Map<number, (nothing: undefined) => void>();
let lastId = 0;

function startClock(): Worker {
  const worker = new Worker("clock.js");
  worker.onmessage = ({ data: id }) => {
    sleepers.get(id)?.(undefined);
    sleepers.delete(id);
  };
  return worker;
}

export function sleep(milliseconds: number): Promise<undefined> {
  clock ??= startClock();
  clock.postMessage([++lastId, milliseconds]);
  return new Promise((wake) => sleepers.set(lastId, wake));
}
