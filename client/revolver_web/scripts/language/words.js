/** All wording comes from the sentence files, through here. */
import { KEYS, SENTENCES } from "../generated.js";

/** @typedef {"en" | "fa"} Language */
/** @typedef {{[name: string]: string | number}} Facts */

/** What could reorder the sentence round it: in English any other script, in Persian any but its own. */
const FOREIGN = {
  en: /[^\p{Script=Latin}\p{Script=Common}]/u,
  fa: /[^\p{Script_Extensions=Arabic}\u200c ]/u,
};

/** Says things in one language. */
export class Words {
  #sentences;

  /** @param {Language} language */
  constructor(language) {
    this.language = language;
    this.#sentences = new Map(KEYS.map((key, place) => [key, SENTENCES[language][place]]));
  }

  /** For dates, which an English reader gets as their own country writes them. */
  get locale() {
    return this.language === "fa" ? "fa" : (navigator.languages.find((tag) => /^en\b/i.test(tag)) ?? "en");
  }

  /** @param {string} key */
  has(key) {
    return this.#sentences.has(key);
  }

  /**
   * @param {string} key
   * @param {Facts} facts
   */
  say(key, facts = {}) {
    return (this.#sentences.get(key) ?? key).replace(/\{(\w+)\}/g, (_, name) => {
      const fact = facts[name] ?? "";
      if (typeof fact === "number") return this.digits(fact);
      return FOREIGN[this.language].test(fact) ? `\u2068${fact}\u2069` : fact;
    });
  }

  /** @param {number | string} figure */
  digits(figure) {
    const text = String(figure);
    return this.language === "fa" ? text.replace(/\d/g, (digit) => "۰۱۲۳۴۵۶۷۸۹".charAt(Number(digit))) : text;
  }

  /**
   * @param {string[]} items
   * @param {"comma" | "and" | "or" | "then"} last The word before the last item.
   */
  join(items, last = "comma") {
    if (items.length < 2) return items[0] ?? this.say("list.none");
    return items.slice(0, -1).join(this.say("list.comma")) + this.say(`list.${last}`) + items.at(-1);
  }

  /** @param {number} length In seconds. It is given back as people say it. */
  duration(length) {
    const counts = {
      hours: Math.floor(length / 3600),
      minutes: Math.floor(length / 60) % 60,
      seconds: Number((length % 60).toFixed(1)),
    };
    const parts = Object.entries(counts)
      .filter(([, count]) => count > 0)
      .map(([unit, count]) => this.count(unit, count));
    return this.join(parts, "and");
  }

  /**
   * @param {string} unit Of time, from days down to seconds.
   * @param {number} count
   */
  count(unit, count) {
    return this.say(`duration.${unit}.${count === 1 ? "one" : "many"}`, { count });
  }

  /** @param {number} seconds A long time. It is given back in its two largest units: "2 days and 5 hours". */
  roughly(seconds) {
    if (seconds <= 24 * 3600 - 60) return this.duration(60 * Math.ceil(seconds / 60));
    const hours = Math.round(seconds / 3600);
    const days = this.count("days", Math.floor(hours / 24));
    return this.join(hours % 24 ? [days, this.count("hours", hours % 24)] : [days], "and");
  }

  /** @param {number} seconds Since 1970. It is given back as a day and a time. */
  moment(seconds) {
    const style = /** @type {const} */ ({
      month: "short",
      day: "numeric",
      hour: "numeric",
      minute: "2-digit",
    });
    return new Date(seconds * 1000).toLocaleString(this.locale, style);
  }

  /** @param {number} seconds Whole ones, that are left on a clock. */
  countdown(seconds) {
    const hours = Math.floor(seconds / 3600);
    const minutes = Math.floor(seconds / 60) % 60;
    if (hours > 0) return this.say("duration.countdown", { hours, minutes });
    return this.digits(`${minutes}:${String(seconds % 60).padStart(2, "0")}`);
  }
}
