/** Ways for a game to leave this device: as a link, or as a PDN file. */
import { send } from "../core/api.js";
import { openDialog, toast } from "../core/dialogs.js";
import { download, el, icon } from "../core/dom.js";
import { problemOf } from "./stream.js";

/** @param {string} path */
export function shareLink(path) {
  const url = new URL(path, location.href).href;
  const field = el("input", { readonly: true, value: url, "aria-label": "Link" });
  const copy = () => {
    field.select();
    // The clipboard API does not exist on plain-HTTP addresses, and this works on all.
    if (!document.execCommand("copy")) return;
    dialog.close();
    toast("Link copied.");
  };
  const passOn = () => navigator.share({ url }).catch(() => {});
  const dialog = openDialog(
    "Share",
    el("p", {}, "Everything is in the link. It opens for anyone who can reach this server."),
    field,
    el(
      "div",
      { class: "dialog-actions" },
      el("button", { class: "button primary", onclick: copy }, icon("copy"), "Copy link"),
      "share" in navigator &&
        el("button", { class: "button", onclick: passOn }, icon("share"), "Send"),
    ),
  );
}

/** @param {import("./types.js").GameRecord[]} games */
export async function exportGames(games) {
  try {
    const response = await send("/api/pdn/write", { body: { games } });
    download(games.length === 1 ? "kingme-game.pdn" : "kingme-games.pdn", await response.text());
  } catch (error) {
    toast(problemOf(error) ?? "");
  }
}
