// The build writes config.js from Python's constants.

export type Role = "solver" | "judge";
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
export const GRADES: {
  BEST: number;
  ABOUT_AS_GOOD: number;
  MISTAKE: number;
  BLUNDER: number;
  KEY_MOMENTS: number;
  SAME_SLIP: number;
  CORNER_FROM: number;
  CHAIN_FROM: number;
  NOTABLE_FROM: number;
  REASONS: Record<string, string>;
};
export const PLANS: Record<Role, Plan>;
export const NETWORKS: Record<Role, { file: string; bytes: number }>;
