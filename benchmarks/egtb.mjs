// Runs 2048EndgameTablebase's web worker for stages.py: a board a line in, a move a line out.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const DIRECTIONS = [null, "left", "right", "up", "down"];
const FASTEST = 0.1;

console.log = () => {};
globalThis.self = globalThis;
globalThis.postMessage = ({ type, best_move }) => {
  if (type !== "move_result") return;
  const { user, system } = process.cpuUsage();
  process.stdout.write(`${DIRECTIONS[best_move]} ${(user + system) / 1e6}\n`);
};

await import(pathToFileURL(process.argv[2]));
self.onmessage({ data: { type: "update_speed", ratio: FASTEST } });
for await (const line of createInterface(process.stdin))
  self.onmessage({ data: { type: "calculate", board_encoded: line } });
