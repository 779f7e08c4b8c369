const NUMBERS = new Intl.NumberFormat("en");

/** @param {number} number */
export const commas = (number) => NUMBERS.format(number);

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${commas(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string} text */
export const capital = (text) => text[0].toUpperCase() + text.slice(1);

export const backupName = () => `2048-backup-${new Date().toISOString().slice(0, 10)}.json`;
