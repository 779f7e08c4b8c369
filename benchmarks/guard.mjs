// Learners who slip on 5% of their chances, with the guard and without. `coach.py` runs this.
// They adopt the habit that the counts name, and take the better move when one is held back.

const [core, firstSeed, runs] = process.argv.slice(2);
const { Guard } = await import(`${core}/advice/guard.js`);
const { DIRECTIONS, largestTile } = await import(`${core}/rules/board.js`);
const { Game } = await import(`${core}/rules/game.js`);
const { habitOf, tally } = await import(`${core}/strategy/habits.js`);
const { crossedOut, slides } = await import(`${core}/strategy/recipe.js`);

const SLIPS = 0.05;
let [seed, state] = [Number(firstSeed), Number(firstSeed)];

/** Park and Miller's generator, since `Math.random` takes no seed. */
function luck() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}

const anyOf = (items) => items[Math.floor(luck() * items.length)];

function choose(board, home, rules) {
  const out = crossedOut(board, home, rules);
  const ways = slides(board).map(([way]) => way);
  const broken = [...new Set(out.values())].find(() => luck() < SLIPS);
  return anyOf(ways.filter((way) => out.get(way) === broken));
}

function winsWithinTenGames(isGuarded, totals) {
  const [guard, rules, earlier] = [new Guard(), [], []];
  while (earlier.length < 10) {
    const game = new Game({ seed: seed++ });
    while (!game.isOver) {
      const way = choose(game.board, guard.home, rules);
      const lapse = isGuarded && guard.check(game.board, way);
      game.move(lapse ? DIRECTIONS.indexOf(lapse.values.best) : way);
      totals.moves++;
      if (lapse) totals.held++;
      if (largestTile(game.board) >= 2048) return true;
    }
    const counts = tally(game);
    const habit = habitOf(counts, earlier);
    earlier.unshift(counts);
    if (!habit) continue;
    if (!rules.includes(habit.rule)) rules.push(habit.rule);
    guard.home = counts.home;
    guard.teach(habit.rule);
  }
  return false;
}

for (const isGuarded of [true, false]) {
  const totals = { moves: 0, held: 0 };
  const outcomes = Array.from({ length: runs }, () => winsWithinTenGames(isGuarded, totals));
  console.log(
    `a learner who slips, ${isGuarded ? "with" : "without"} the guard, has won within 10 games:`,
    `${outcomes.filter(Boolean).length} of ${runs};`,
    `${((100 * totals.held) / totals.moves).toFixed(2)} moves in 100 held back`,
  );
}
