// The build writes practice/starters.js from data/puzzles.json.

export const STARTERS: import("./puzzles.js").Puzzle[];
