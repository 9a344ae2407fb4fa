/** All wording comes from the sentence files, through here. */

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

  /**
   * @param {Language} language
   * @param {{[key: string]: string}} sentences
   */
  constructor(language, sentences) {
    this.language = language;
    this.#sentences = sentences;
  }

  /** @param {Language} language */
  static async load(language) {
    const response = await fetch(new URL(`../../sentences/${language}.json`, import.meta.url));
    return new Words(language, await response.json());
  }

  /** @param {string} key */
  has(key) {
    return Object.hasOwn(this.#sentences, key);
  }

  /**
   * @param {string} key
   * @param {Facts} facts
   */
  say(key, facts = {}) {
    return (this.#sentences[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => {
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
   * @param {"comma" | "and" | "or"} last The word before the last item.
   */
  join(items, last = "comma") {
    if (items.length < 2) return items[0] ?? this.say("list.none");
    return items.slice(0, -1).join(this.say("list.comma")) + this.say(`list.${last}`) + items.at(-1);
  }
}
