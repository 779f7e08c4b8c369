// The build writes patterns.js from rules/patterns.py.

export type Pairs = [string, string][];

export const MAX_LENGTH: number;
export const SHORT_TILES: Record<string, number>;
export const COUNTING: string[];
export const CELL: string, RULE: string, BLANK_HEADER: string, UNDERSCORED_ROW: string;
export const UNBOXED_ROW: string, BOX: string, LINK: string, STATED_SIZE: string, PACKED: string;
export const INVISIBLE: Pairs, REFUSALS: Pairs, DECORATION: Pairs, SEPARATORS: Pairs;
