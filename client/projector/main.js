/** The screen for a projector: the invite, then the live boards and the standings, then the podium. */
import "../frame/main.js";
import { follow } from "../club/following.js";
import { showRows } from "../club/lists.js";
import { showPodium, showStandings } from "../club/standings.js";
import { counted, progress } from "../club/words.js";
import { onPress, part } from "../widgets/buttons.js";
import { celebrate } from "../widgets/confetti.js";
import { el, setText } from "../widgets/dom.js";
import { showBoards } from "./boards.js";

/** Nobody scrolls a projector, so what does not fit is shown in turns. */
const MOST_BOARDS = 18;
const MOST_ROWS = 16;
const MOST_NAMES = 40;
const TURN_MILLISECONDS = 10_000;

/** @type {import("../club/types.js").Club | undefined} */
let club;
/** By the game's number. @type {Record<number, import("./boards.js").Position>} */
let positions = {};
let turn = 0;

/** @type {<T>(all: T[], most: number) => T[]} */
function thisTurn(all, most) {
  const turns = Math.ceil(all.length / most) || 1;
  const size = Math.ceil(all.length / turns);
  return all.slice((turn % turns) * size, ((turn % turns) + 1) * size);
}

function show() {
  if (!club) return;
  const { phase, open, terms, standings } = club;
  const isLobby = phase === "lobby";
  const present = club.members.filter(({ here }) => here);
  setText(part("progress"), isLobby ? `${counted(present.length, "player")} here` : progress(club));
  part("invitation").hidden = !(isLobby && open);
  part("late").hidden = isLobby || !open || phase === "finished" || club.seconds_left === 0;
  part("names").hidden = !isLobby;
  part("standings").hidden = isLobby;
  const names = thisTurn(present, MOST_NAMES).map(({ id, name }) =>
    el("li", { class: "badge info", "data-key": id, dir: "auto" }, name),
  );
  showRows(part("names"), isLobby ? names : []);
  showStandings(thisTurn(standings, MOST_ROWS));
  showPodium(phase === "finished" ? standings : []);
  // An arena's finished games are history, and a ballot's first game gives way to its second.
  const last = new Map(club.games.map((game) => [String([...game.players].sort()), game]));
  const games =
    terms.format === "arena" ? club.games.filter(({ result }) => !result) : [...last.values()];
  showBoards(phase === "finished" ? [] : thisTurn(games, MOST_BOARDS), positions, terms.size);
}

/** @param {any} message */
function hear(message) {
  if (message.type === "boards") Object.assign(positions, message.boards);
  if (message.type === "state") {
    if (club?.event !== message.event) positions = {};
    if (club && club.phase !== "finished" && message.phase === "finished") celebrate();
    if (club?.phase !== message.phase) turn = 0;
    club = message;
  }
  show();
}

part("full-screen").hidden = !document.fullscreenEnabled;
onPress("full-screen", () => document.documentElement.requestFullscreen());
setInterval(() => {
  turn += 1;
  show();
}, TURN_MILLISECONDS);
follow(part("club").dataset.code ?? "", null, hear).then(({ message }) => {
  club = undefined;
  setText(part("progress"), message);
});
