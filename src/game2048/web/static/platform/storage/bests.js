// Personal bests only ever improve, whichever tab or import reports them.

import { merged } from "../../core/session/bests.js";
import * as local from "./local.js";

/**
 * Take in new figures, and return them all.
 * @param {Record<string, unknown>} [others]
 */
export function bests(others = {}) {
  const stored = local.getFields("bests");
  const all = merged(stored, others);
  if (Object.keys(all).some((name) => all[name] !== stored[name]))
    local.set("bests", JSON.stringify({ ...stored, ...all }));
  return all;
}
