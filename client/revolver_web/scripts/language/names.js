/** The one rule for whether two names are the same. Its tables come from revolver_shared/names.py. */
import { READ_AS, UNSEEN } from "../generated.js";

const unseen = new RegExp(UNSEEN, "gu");

/** @param {string} name Equal for two names that read the same. */
export function nameKey(name) {
  const seen = name.normalize("NFKC").replace(unseen, "").normalize("NFC").toUpperCase();
  return Array.from(seen, (character) => READ_AS[character] ?? character).join("");
}

/**
 * @param {string} name
 * @param {string} other A server adds " II" to tell apart two who share a name.
 */
export const isSamePerson = (name, other) => [name, `${name} II`].map(nameKey).includes(nameKey(other));
