/** My games: the games finished on this device, and those of a PDN file. */
import "../core/site.js";
import { archive } from "../core/archive.js";
import { part } from "../core/buttons.js";
import { find, setText } from "../core/dom.js";
import { settings } from "../core/settings.js";
import { onPresses } from "./controls.js";
import { GameList } from "./game-list.js";
import { counted, playedRow, recordOf } from "./game-rows.js";
import { startImporter } from "./importer.js";
import { kept } from "./kept.js";
import { exportGames } from "./sharing.js";

const EMPTY_DRILL = part("drill-text").textContent ?? "";

const played = find("#played", GameList);

function draw() {
  const games = archive.read();
  played.replace(games.map(playedRow));
  part("no-games").hidden = games.length > 0;
  part("export-all").hidden = games.length < 2;
  const { length } = kept.read();
  const drill = length > 0 ? `${counted(length, "mistake")} to practise.` : EMPTY_DRILL;
  setText(part("drill-text"), drill);
}

onPresses({ "export-all": () => exportGames(archive.read().map(recordOf)) });
for (const section of [archive, kept, settings]) section.subscribe(draw);
draw();
played.returnToPick();
startImporter();
