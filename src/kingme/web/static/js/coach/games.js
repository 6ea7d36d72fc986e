/** My games: the games finished on this device, and those of a PDN file. */
import "../core/site.js";
import { archive } from "../core/archive.js";
import { part } from "../core/buttons.js";
import { find, setText } from "../core/dom.js";
import { settings } from "../core/settings.js";
import { onPresses } from "./controls.js";
import { GameList } from "./game-list.js";
import { importedRow, playedRow, recordOf } from "./game-rows.js";
import { kept } from "./kept.js";
import { exportGames } from "./sharing.js";
import { Latest, messages, problemOf } from "./stream.js";

const MAX_BYTES = Number(part("import").dataset.maxBytes);
const EMPTY_DRILL = part("drill-text").textContent ?? "";

const played = find("#played", GameList);
const imported = find("#imported", GameList);
const fileInput = find("#file", HTMLInputElement);
const uploads = new Latest();

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

function draw() {
  const games = archive.read();
  played.clear();
  played.add(games.map(playedRow));
  part("no-games").hidden = games.length > 0;
  part("export-all").hidden = games.length < 2;
  const { length } = kept.read();
  setText(
    part("drill-text"),
    length > 0 ? `${counted(length, "mistake")} to practise.` : EMPTY_DRILL,
  );
}

/**
 * @param {string} text
 * @param {"info" | "good" | "warn" | "bad"} tint
 */
function report(text, tint) {
  part("import-status").className = `notice ${tint}`;
  setText(part("import-status"), text);
}

/** @param {Blob | undefined} file */
async function read(file) {
  if (!file) return;
  const signal = uploads.renew();
  imported.clear();
  if (file.size > MAX_BYTES)
    return report(`A file may have ${Math.floor(MAX_BYTES / 1e6)} MB at most.`, "bad");
  report("Reading…", "info");
  part("import-status").scrollIntoView({ block: "center" });
  let [total, bad] = [0, 0];
  try {
    for await (const { records = [] } of messages("/api/pdn/read", { body: file, signal })) {
      imported.add(records.map(importedRow));
      total += records.length;
      bad += records.filter((/** @type {{error?: string}} */ record) => record.error).length;
      report(`Reading… ${counted(total, "record")} so far.`, "info");
    }
    const advice = total > bad ? " Search for “error” to see why." : "";
    const faults =
      bad > 0 ? ` ${bad.toLocaleString()} could not be read.${total > 5 ? advice : ""}` : "";
    report(`${counted(total - bad, "record")} read.${faults}`, bad > 0 ? "warn" : "good");
  } catch (error) {
    const problem = problemOf(error);
    if (problem) report(problem, "bad");
  }
}

onPresses({
  choose: () => fileInput.click(),
  "export-all": () => exportGames(archive.read().map(recordOf)),
});
fileInput.addEventListener("change", () => {
  read(fileInput.files?.[0]);
  fileInput.value = "";
});
part("paste").addEventListener("submit", (event) => {
  event.preventDefault();
  read(new Blob([find("textarea", HTMLTextAreaElement).value]));
});
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    part("import").classList.toggle("dropping", type === "dragover");
    if (type === "drop") read(event.dataTransfer.files[0]);
  });
}
for (const section of [archive, kept, settings]) section.subscribe(draw);
draw();
