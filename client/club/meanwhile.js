/** Keeps a member in the club while they review their last game, and takes them to their next. */
import { Connection } from "../room/connection.js";
import { el, find, setText } from "../widgets/dom.js";
import { ClubRole } from "./roles.js";

/** @param {ClubRole} member */
function waitForNextGame(member) {
  const words = el("span");
  const onclick = () => member.go();
  const back = el("button", { class: "button", hidden: true, onclick }, "Back to the club");
  const note = el("p", { class: "toast", id: "club-note", role: "status" }, words, back);
  find(".floating", HTMLElement).append(note);
  const connection = new Connection(`/api/clubs/${member.code}/socket`, member.token, {
    dismissed: () => note.remove(),
    /** @param {Partial<import("./types.js").MembersClub>} club */
    heard({ you, phase, room }) {
      if (!you) return;
      const next = you.status === "out" ? "You are taking a break." : "Your next game opens here.";
      setText(words, phase === "finished" ? "The event is over." : next);
      // While the page will leave by itself, the strip stays low and the board large.
      back.hidden = phase !== "finished" && you.status !== "out";
      if (!room) return;
      connection.end();
      member.go(`/r/${room}`);
    },
  });
}

const member = new ClubRole(new URLSearchParams(location.search).get("club") ?? "", "member");
if (member.held) waitForNextGame(member);
