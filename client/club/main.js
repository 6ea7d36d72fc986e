/** A member's page: it takes them to their board when they have a game, and waits in between. */
import "../frame/main.js";
import { ApiError } from "../hosts/api.js";
import { showEntryCard, showScreen } from "../room/entry-card.js";
import { showPrivateLink } from "../room/links.js";
import { archive, archiveGame } from "../storage/archive.js";
import { offer, onPress, part } from "../widgets/buttons.js";
import { celebrate } from "../widgets/confetti.js";
import { pause, setText } from "../widgets/dom.js";
import { follow } from "./following.js";
import { becomeMember } from "./joining.js";
import { act, post, sayRefusal } from "./requests.js";
import { ClubRole } from "./roles.js";
import { showPodium, showStandings } from "./standings.js";
import { counted, progress } from "./words.js";

/** @typedef {import("./types.js").MembersClub} Club */

/** A new game does not wait longer than this for the last one to be put in My games. */
const ARCHIVING_MILLISECONDS = 1000;

const code = part("club").dataset.code ?? "";
const member = new ClubRole(code, "member").arrive();
/** @type {Club | null} */
let shown = null;

/** @param {Club} club */
async function show(club) {
  const { you, standings, phase } = club;
  const before = shown;
  shown = club;
  if (!before) member.remember({ name: club.name, isRemoved: false });
  const archiving = you.row?.played !== before?.you.row?.played && archiveGames(club.event);
  const [headline, detail] = news(club);
  document.title = `${headline} · KingMe`;
  // Take a break is below the standings, and its answer is above them.
  if (you.status !== before?.you.status || phase !== before?.phase) scrollTo(0, 0);
  showScreen("waiting");
  setText(part("you"), you.name);
  setText(part("headline"), headline);
  setText(part("detail"), detail);
  const isAmongThem = standings.some(({ id }) => id === you.id);
  showStandings(you.row && !isAmongThem ? [...standings, you.row] : standings, you.id);
  showPodium(phase === "finished" ? standings : []);
  part("standings").hidden = phase === "lobby";
  part("afterwards").hidden = phase !== "finished";
  offer("sit-out", phase !== "finished" && you.status === "in", true);
  offer("come-back", phase !== "finished" && you.status === "out", true);
  const hasWon = phase === "finished" && you.row && you.row.place <= 3 && you.row.points > 0;
  if (hasWon && before?.phase !== phase) celebrate();
  if (!club.room || club.room === before?.room) return;
  await Promise.race([archiving, pause(ARCHIVING_MILLISECONDS)]);
  if (shown.room === club.room) member.go(`/r/${club.room}`);
}

/** @param {Club} club @returns {[string, string]} */
function news(club) {
  const { you, phase, terms, players } = club;
  if (club.room) return ["Your game is ready", "Taking you to your board…"];
  if (phase === "finished") {
    const place = you.row ? `You are number ${you.row.place} of ${players}.` : "";
    return [progress(club), place];
  }
  if (you.status === "out")
    return ["You are taking a break", "You get no games until you are back."];
  if (phase === "lobby") {
    const company = `${counted(players, "player")} so far.`;
    return ["You are in!", `${company} Keep this page open: it takes you to your board.`];
  }
  if (phase === "between_rounds") return [progress(club), "The next round starts on this page."];
  if (terms.format === "arena" && club.seconds_left === 0)
    return ["Waiting for the last games", progress(club)];
  if (terms.format === "arena") return ["Finding you an opponent…", progress(club)];
  if (!you.has_bye) return ["Waiting for the other games", progress(club)];
  const worth = terms.format === "swiss" ? " It counts as a win." : "";
  return ["You have a bye", `There is no opponent for you this round.${worth}`];
}

/** A game may have ended while this device was away, or on another device. @param {number} event */
async function archiveGames(event) {
  const { event: earlier, last } = member.held?.archived ?? { event, last: 0 };
  await archiveEvent(earlier, last);
  if (earlier !== event) await archiveEvent(event, 0);
}

/**
 * @param {number} event
 * @param {number} after The last of its games that has been dealt with.
 */
async function archiveEvent(event, after) {
  const answer = await post(member, "my-games", { event, after }).catch(sayRefusal);
  if (!answer) return;
  const known = new Set(archive.read().map(({ id }) => id));
  for (const game of answer.games) if (!known.has(game.id)) archiveGame(game);
  if (member.held) member.remember({ archived: { event, last: answer.last } });
}

async function attend() {
  await becomeMember(member);
  showScreen("opening");
  const { token } = member;
  const { kind, message } = await follow(code, token, (state) => state.you && show(state));
  shown = null;
  if (kind !== "no_seat") throw new ApiError(message, 404);
  // Otherwise another tab of this device has renewed the token, and it will do here too.
  if (member.token !== token) return;
  member.forget();
  const text = "You moved to another device, or the organiser took you off the list.";
  await showEntryCard({ title: "This device has left the club", text, go: "Join again" });
}

async function enter() {
  try {
    for (;;) await attend();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    await showEntryCard({ title: "This club has closed", text: error.message });
  }
}

onPress("sit-out", () => act(member, { type: "sit_out", out: true }));
onPress("come-back", () => act(member, { type: "sit_out", out: false }));
onPress("move-device", () => post(member, "private-link").then(showPrivateLink, sayRefusal));
part("to-organiser").hidden = !new ClubRole(code, "organiser").held;
enter();
