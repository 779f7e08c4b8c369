// The build writes config.js from Python's constants.

export type Role = "solver" | "endgame" | "block" | "2x4" | "3x3" | "3x4";

export const CONTROLS: Record<
  string,
  { label: string; letter: string; place: string; arrow: string }
>;
export const FALSE_START: number;
export const NETWORKS: Record<Role, { file: string; bytes: number; length: number; crc: number }>;
