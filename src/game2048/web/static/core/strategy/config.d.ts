// The build writes strategy/config.js from the package `game2048.strategy`.

export type Rule = "home" | "snake" | "now" | "gap" | "alive";
/** A turn or mirror of the recipe, which is written for the bottom row, from the left. */
export interface Home {
  /** The edge and then its end, as in `bottom-left` or `left-bottom`. */
  name: string;
  /** Where each cell of the written recipe lies on this player's board. */
  cells: number[];
  /** This player's `corner` and `edge`, and direction for `up`, `right`, `down` and `left`. */
  words: Record<string, string>;
}
type Choice = [slides: string[], result: string, cells: number[]];

export const HOMES: Home[];
export const PRIORITY: Rule[];
export const SNAKE: number[];
export const RULES: Record<
  Rule,
  Record<"title" | "gist" | "detail", string> & {
    example: { board: string; right: Choice; wrong: Choice };
  }
>;
export const STEPS: Record<string, string>;
export const HABIT_PHRASES: Record<string, string>;

export const FIRST_RANK: number;
export const EDGE_WEIGHTS: number[];
export const ROW_BIAS: number;
export const RECENT_BOARDS: number;
export const SNAKE_RANK: number;
export const GRAVE_TILE: number;
export const WEAK_SHARES: Record<Rule, number[]>;
export const FEWEST_LAPSES: Record<Rule, number>;
export const ADRIFT: number;
export const HOMELESS: number;
export const POOLED_GAMES: number;
