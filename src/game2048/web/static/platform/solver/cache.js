// Where the networks are: on the site, and in this browser once they have been used.

import { NETWORKS } from "../../config.js";

/** @import { Role } from "../../config.js" */

const FOLDER = new URL("../../../../networks/", import.meta.url).href;

/** @param {Role} role */
export const urlOf = (role) => FOLDER + NETWORKS[role].file;

/**
 * Without a secure context there is no cache, and a full disk refuses one. Neither is a failure.
 * @param {Role} role
 */
export const cacheFor = (role) =>
  self.caches?.open(`game2048 ${role} ${FOLDER}`).catch(() => undefined);

/** @param {Role} role */
export const stored = async (role) =>
  (await cacheFor(role))?.match(urlOf(role)).catch(() => undefined);
