/** Checks that describe stored data: `shape({moves: listOf(isText), side: nullable(isColour)})`. */

import { SIZES } from "../frame/facts.js";

/** @typedef {(value: any) => boolean} Check */

/** @type {Check} */
export const isText = (value) => typeof value === "string";
/** @type {Check} */
export const isFlag = (value) => typeof value === "boolean";
/** @type {Check} */
export const isNumber = (value) => Number.isFinite(value);
/** @type {Check} */
export const isCount = (value) => Number.isInteger(value) && value >= 0;
/** @type {Check} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(...allowed: unknown[]) => Check} */
export const oneOf =
  (...allowed) =>
  (value) =>
    allowed.includes(value);
/** @type {(check: Check) => Check} */
export const nullable = (check) => (value) => value === null || check(value);
/** @type {(check: Check) => Check} */
export const listOf = (check) => (value) => Array.isArray(value) && value.every(check);
/** @type {(check: Check) => Check} */
export const recordOf = (check) => (value) => isObject(value) && Object.values(value).every(check);

/** @param {Record<string, Check>} fields @returns {Check} */
export function shape(fields) {
  const names = Object.keys(fields);
  return (value) => isObject(value) && names.every((name) => fields[name](value[name]));
}

export const isColour = oneOf("black", "white");
export const isSize = oneOf(...SIZES);
