// Learn by playing: a lesson on the board, and then a guard on the game. It loads once it is chosen.

import { causeOf, recipeLeads } from "../../core/advice/causes.js";
import { Guard } from "../../core/advice/guard.js";
import { Lesson } from "../../core/advice/lesson.js";
import { DIRECTIONS, largestTile, paths, slide, tileOf } from "../../core/rules/board.js";
import { Game } from "../../core/rules/game.js";
import { ADRIFT, GRAVE_TILE, HOMES, RULES, SNAKE } from "../../core/strategy/config.js";
import { TEACHING, tally } from "../../core/strategy/habits.js";
import { sayAt } from "../../core/strategy/home.js";
import { isHome } from "../../core/strategy/recipe.js";
import { changeSettings } from "../../platform/storage/settings.js";
import { announce, focus, update, write } from "../../ui/dom.js";
import { capital } from "../../ui/words.js";
import { objectionTo } from "./objection.js";
import { hasCard } from "./state.js";

/** @import { Rule } from "../../core/strategy/config.js" */
/** @import { Picture } from "./picture.js" */

// The first four homes are the corners, each with its row.
const CORNERS = 4;
const STRANDED =
  "Your {tile} is out of its corner. Favour {left} and {down}, and merge what blocks it.";

export class Learner {
  /** @type {Lesson | null} While there is one, it has the board, and the game waits. */
  lesson = null;
  guard = new Guard();
  #state;
  #wasOn = false;
  /** The last line about the lesson or the goal that was read out. */
  #said = "";

  /** @param {import("./state.js").State} state */
  constructor(state) {
    this.#state = state;
  }

  /**
   * Open the lesson on a rule, which becomes the goal, or else on the present goal.
   * @param {string} [ruleName]
   * @param {string} [homeName]
   */
  begin(ruleName, homeName) {
    const { session, settings } = this.#state;
    this.#catchUp();
    const { guard } = this;
    const named = TEACHING.find((it) => it === ruleName);
    const rule = named ?? guard.goal ?? TEACHING[0];
    const habitual = guard.isTaught(TEACHING[0]) ? null : cornerOf(session.game);
    guard.home = HOMES.find((it) => it.name === homeName) ?? habitual ?? guard.home;
    if (named || !guard.isTaught(rule)) guard.teach(rule);
    session.stopAutoplay();
    if (!this.lesson) this.#wasOn = settings.learn;
    this.#open(rule);
  }

  /**
   * Take an action if it is the learner's, and return whether it was.
   * @param {string} action
   */
  act(action) {
    const { lesson, guard } = this;
    const way = DIRECTIONS.indexOf(action);
    if (action === "stop-learning") {
      this.#save(false);
      this.#finish();
      announce("Learning is off. The menu takes it up again.");
    } else if (!lesson || ["menu", "settings", "size", "dismiss"].includes(action)) return false;
    else if (action === "close") {
      this.#save(this.#wasOn);
      this.#finish();
    } else if (action === "corner") {
      guard.home = HOMES[(HOMES.indexOf(guard.home) + 1) % CORNERS];
      this.#open(lesson.rule);
    } else if (action === "skip") this.#play();
    else if (action === "next" || (way >= 0 && lesson.answer?.isRight)) {
      if (lesson.next()) focus("board");
      else this.#play();
    } else if (way >= 0 && slide(lesson.board, way).moved) lesson.try(way);
    else if (way >= 0) announce(`${capital(action)} is blocked.`);
    return true;
  }

  /** Whether the game on the board is one that the guard watches. */
  get isGuarding() {
    const { session, settings } = this.#state;
    return settings.learn && recipeLeads(session.game.board) && !session.isAutoplaying;
  }

  /**
   * Count a move that is about to be played, and return why if it is held back.
   * @param {number} way
   */
  check(way) {
    const { game, advice } = this.#state.session;
    this.#catchUp();
    game.extra.home = this.guard.home.name;
    const lapse = this.guard.check(game.board, way, advice?.best === way);
    this.#save(true);
    if (!lapse) return null;
    this.#state.objection = objectionTo(game.board, causeOf(lapse));
    return this.#state.objection.spoken;
  }

  /**
   * What the lesson has on the board.
   * @returns {Picture | null}
   */
  get picture() {
    if (!this.lesson) return null;
    const { board, answer, lapse, at, rule, home } = this.lesson;
    const snake = ["snake", "now"].includes(rule) ? SNAKE.map((cell) => home.cells[cell]) : [];
    const { before, best, played } = objectionTo(board, causeOf(answer?.lapse ?? lapse));
    if (answer?.isRight) {
      const marks = { [answer.lapse.cells[1]]: ["good"] };
      const motion = { paths: paths(board, answer.way) };
      return { board: slide(board, answer.way).board, motion, marks, snake };
    }
    if (answer) return { board, marks: before, best, played: answer.way, feint: answer, snake };
    if (at) return { board, snake };
    // A trap shows only on the board that the wrong move would leave.
    if (rule === "gap" || rule === "alive")
      return { board, marks: before, best, played, feint: lapse };
    const sought = Object.entries(before).filter(([, [kind]]) => kind !== "bad");
    return { board, marks: Object.fromEntries(sought), best, played, snake };
  }

  /** Draw the lesson or the goal, and return a line for a screen reader if there is news. */
  render() {
    const { session, settings } = this.#state;
    if (session.event === "started" || !settings.learn) this.lesson = null;
    this.#catchUp();
    update("table", { dataLesson: this.lesson ? "" : null });
    for (const id of ["lesson", "lesson-buttons"]) update(id, { hidden: !this.lesson });
    const hasGoal = this.isGuarding && !this.lesson && !hasCard(this.#state);
    for (const id of ["habit", "habit-gist"]) update(id, { hidden: !hasGoal });
    const corner = this.lesson || this.isGuarding ? this.guard.home.words.corner : null;
    update("stage", { dataHome: corner });
    const line = this.lesson ? this.#renderLesson(this.lesson) : hasGoal ? this.#renderGoal() : "";
    const isNews = line !== this.#said;
    this.#said = line;
    return isNews ? line : "";
  }

  /** Whether a habit has come to hold, and the next rule is waiting. */
  get isReady() {
    const { goal } = this.guard;
    return goal !== null && !this.guard.isTaught(goal);
  }

  /** @param {Lesson} lesson */
  #renderLesson({ rule, at, length, answer, question, verdict, board, lapse }) {
    const isDone = answer?.isRight && at + 1 === length;
    const [best, played] = [lapse.values.best, lapse.values.played].map((it) => capital(`${it}`));
    let prompt = at ? "" : `Try it: move ${best}, not ${played}.`;
    if (answer) prompt = answer.isRight ? "" : `Now try ${capital(`${answer.lapse.values.best}`)}.`;
    if (isDone) prompt = "Now for a real game. A slip will be held back once.";
    const title = `Rule ${TEACHING.indexOf(rule) + 1} of ${TEACHING.length}: ${RULES[rule].title}`;
    write("lesson-title", title);
    update("lesson-done", { value: (at + Number(answer?.isRight ?? 0)) / length });
    write("lesson-text", verdict || question);
    write("lesson-prompt", prompt);
    update("lesson", { dataRight: answer?.isRight ?? null });
    update("lesson-corner", { hidden: rule !== "home" || at > 0 || !!answer });
    update("lesson-skip", { hidden: !!answer?.isRight });
    update("lesson-next", { hidden: !answer?.isRight, textContent: isDone ? "Play" : "Next" });
    if (answer?.isRight) return `${verdict} ${prompt} Any move goes on.`;
    if (answer) return `${objectionTo(board, causeOf(answer.lapse)).spoken} ${prompt}`;
    const tiles = board.map((rank) => tileOf(rank) || "empty");
    const rows = [1, 2, 3, 4].map((row) => `Row ${row}: ${tiles.splice(0, 4).join(", ")}.`);
    return [at ? "" : `${title}.`, question, ...rows, prompt].join(" ").trim();
  }

  #renderGoal() {
    const { guard, isReady } = this;
    const { goal, home } = guard;
    const shown = isReady && goal ? (TEACHING[TEACHING.indexOf(goal) - 1] ?? goal) : goal;
    let gist = "All five rules are habits. Only a costly slip is held back now. Go for 2048!";
    if (goal) gist = sayAt(home, RULES[goal].gist);
    // No move may bring a stranded tile home, and the rule alone then leaves a beginner at a loss.
    const { board } = this.#state.session.game;
    const tile = largestTile(board);
    if (tile >= GRAVE_TILE && !isHome(board, home)) gist = sayAt(home, STRANDED, { tile });
    if (goal && shown !== goal) gist = `That is a habit now. Next comes “${RULES[goal].title}”.`;
    const title = shown ? RULES[shown].title : "The five rules";
    write("habit-title", title);
    update("habit", { dataReady: isReady ? "" : null });
    update("habit-done", { value: shown ? guard.progress(shown) : 1 });
    write("habit-gist", gist);
    const textContent = isReady ? "Next rule" : "Show me";
    update("habit-lesson", {
      hidden: !goal,
      textContent,
      className: isReady ? "primary" : "quiet",
    });
    return `${title}. ${gist}`;
  }

  /** @param {Rule} rule */
  #open(rule) {
    this.lesson = new Lesson(rule, this.guard.home, this.#state.session.bests.score ?? 0);
    this.#save(true);
    focus("board");
  }

  /** Leave the lesson for a game in which its rule can be kept. */
  #play() {
    const { session } = this.#state;
    if (session.game.isOver || !recipeLeads(session.game.board)) session.start(new Game());
    this.#finish();
  }

  #finish() {
    this.lesson = this.#state.objection = null;
    focus("board");
  }

  /** Take up what another tab or a backup has stored. */
  #catchUp() {
    const { habits } = this.#state.settings;
    if (JSON.stringify(new Guard(habits)) !== JSON.stringify(this.guard))
      this.guard = new Guard(habits);
  }

  /** @param {boolean} learn */
  #save(learn) {
    const changes = { learn, habits: this.guard.toJSON() };
    changeSettings(changes);
    Object.assign(this.#state.settings, changes);
  }
}

/**
 * Return a game's home, if the largest tile was in a corner often enough to have one.
 * @param {Game} game
 */
function cornerOf(game) {
  if (game.size.name !== "4x4") return null;
  const { home, moves, cornered } = tally(game);
  return cornered > ADRIFT * moves ? home : null;
}
