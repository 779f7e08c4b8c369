// The build writes config.js from _search_plan.py.

export type Plan = {
  depth: number;
  threshold: number;
  effort: number;
  budget: number;
  trust: number;
  adrift: number;
  solves: boolean;
};

export const PLANS: {
  ADAPTIVE: Plan;
  SMALL_BOARDS: Record<string, Partial<Plan>>;
  FIXED: Omit<Plan, "depth">;
};
