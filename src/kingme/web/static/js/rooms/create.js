/** The page that creates a room. */
import "../core/site.js";
import { request } from "../core/api.js";
import { find, pause } from "../core/dom.js";
import { onNameGiven } from "./name-form.js";
import "./open-rooms.js";
import { isSaved, rememberSeat } from "./seats.js";

/** While the next page loads, a second tap must not make a second room. */
const LEAVING_MILLISECONDS = 1500;

onNameGiven(find("#create", HTMLFormElement), async (name) => {
  const { code, token } = await request("/api/rooms", { body: { name } });
  rememberSeat(code, { token, seat: "host" });
  location.assign(isSaved(code) ? `/r/${code}` : `/r/${code}#seat=${token}`);
  await pause(LEAVING_MILLISECONDS);
});
