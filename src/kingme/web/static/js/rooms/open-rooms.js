/** Lists this device's rooms, as the first tiles of the grid that holds `#open-rooms`. */
import { ApiError, request } from "../core/api.js";
import { el, find, icon, setText } from "../core/dom.js";
import { forgetSeat, seats } from "./seats.js";

/** @typedef {import("./seats.js").HeldSeat} HeldSeat */

const marker = find("#open-rooms", HTMLTemplateElement);

function listRooms() {
  for (const old of document.querySelectorAll("[data-room]")) old.remove();
  const latest = Object.entries(seats.read())
    .sort(([, one], [, other]) => other.seenAt - one.seenAt)
    .slice(0, Number(marker.dataset.most));
  marker.parentElement?.prepend(...latest.map(([code, held]) => tile(code, held)));
}

/**
 * @param {string} code
 * @param {HeldSeat} held
 */
function tile(code, { friend, seat }) {
  const title = friend ? ["Game with ", el("bdi", {}, friend)] : [`Room ${code}`];
  const news = el("span", {}, "Open room");
  const link = el(
    "a",
    { class: "tile info", href: `/r/${code}`, "data-room": code },
    el("span", { class: "tile-art" }, icon("friends")),
    el("span", { class: "tile-words" }, el("strong", {}, ...title), " ", news),
  );
  request(`/api/rooms/${code}`).then(
    (room) => {
      setText(news, describe(room, seat));
      if (room.to_move === seat) link.classList.replace("info", "good");
    },
    (error) => {
      if (!(error instanceof ApiError && error.status === 404)) return;
      forgetSeat(code);
      link.remove();
    },
  );
  return link;
}

/**
 * @param {{phase: string, seat_free: boolean, to_move: string | null}} room
 * @param {string} seat
 */
function describe({ phase, seat_free, to_move }, seat) {
  if (phase === "lobby") return seat_free ? "Waiting for a friend" : "Ready to start";
  if (phase === "over") return "Finished. Play again?";
  return to_move === seat ? "Your turn!" : "Their turn";
}

listRooms();
addEventListener("pageshow", (event) => event.persisted && listRooms());
