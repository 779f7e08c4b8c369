// The build writes advice/config.js from grades.py and _words.py.

export const GRADES: {
  ABOUT_AS_GOOD: number;
  SLIP: number;
  MISTAKE: number;
  BLUNDER: number;
  GLANCE_LOSS: number;
  LOOK_LOSS: number;
  LOOK_COST: number;
  HOPELESS: number;
  REVIEWED_SIZES: string[];
  KEY_MOMENTS: number;
  FEW_MISTAKES: number;
  SECOND_LOOKS: number;
  MOST_BLAME: number;
  SAME_SLIP: number;
  RECENT_MOVES: number;
  HEALTHY_RISK: [low: number, high: number];
  TURNING_REACH: number;
  TURNING_MARGIN: number;
  JAM_WITHIN: number;
  LINE_MOVES: number;
  CORNER_SHARE: number;
  EDGE_SHARE: number;
  WEIGHTS: Record<string, [base: number, eachRank: number]>;
  JAM_WEIGHT: number;
  FEARED_JAM: number;
  ROOM_WEIGHT: number;
  LEAST_WEIGHT: number;
};
export const CHANCES_TITLE: string;
export const SENTENCES: Record<string, string>;
export const FEATURES: Record<string, Record<string, string>>;
export const PHRASES: Record<string, string>;
export const KIND_OF: Record<string, string>;
export const KINDS: Record<string, { name: string; rule: string; lesson: string; remedy: string }>;
export const VERDICTS: Record<string, { lesson: string; remedy: string }>;
export const DIRECTION_NAMES: string[];
