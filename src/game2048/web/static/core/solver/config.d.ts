// The build writes config.js from Python's constants.

export const CALIBRATIONS: Record<string, number[]>;
