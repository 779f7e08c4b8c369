// The build writes config.js from Python's constants.

export type Role = "solver";
export type Plan = {
  depth: number;
  threshold: number;
  effort: number;
  budget: number;
  ceiling: number;
};

export const CONTROLS: Record<
  string,
  { label: string; letter: string; place: string; arrow: string }
>;
export const FALSE_START: number;
export const PLANS: Record<Role, Plan>;
export const NETWORKS: Record<Role, { file: string; bytes: number }>;
