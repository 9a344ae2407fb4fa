/** @import { Mansion, Room } from "../protocol.js" */
/** @import { Words } from "../language/words.js" */

/** @typedef {NonNullable<Room["effect"]>} EffectKind */

/** Reads out a mansion's room cards. */
export class Cards {
  /**
   * @param {Words} words
   * @param {Mansion} mansion
   */
  constructor(words, mansion) {
    this.words = words;
    this.mansion = mansion;
  }

  /** @param {string | null | undefined} id */
  card(id) {
    return this.mansion.rooms.find((room) => room.id === id);
  }

  /** @param {string | null | undefined} id */
  room(id) {
    return this.named(this.card(id)?.name ?? { en: "?" });
  }

  /** @param {Room["name"]} names */
  named(names) {
    return names[this.words.language] ?? names.en;
  }

  /**
   * @param {string[]} ids
   * @param {"comma" | "and" | "or"} [last]
   */
  rooms(ids, last) {
    const names = ids.map((id) => this.room(id));
    return this.words.join(names, last);
  }

  /** @param {string | null | undefined} id */
  effectIn(id) {
    return this.card(id)?.effect ?? undefined;
  }

  /** @param {EffectKind | undefined} kind The facts that its sentences may name. */
  places(kind) {
    const effect = kind && this.mansion.effects?.[kind];
    const floor = this.words.say(`floor.${effect?.floor ?? "upper"}`);
    return { target: this.room(effect?.room), into: this.room(effect?.into), floor };
  }

  /** @param {EffectKind} kind */
  does(kind) {
    return this.words.say(`effect.${kind}.does`, this.places(kind));
  }

  /** @param {Room} room Its doors, its firing lines and its effect. */
  lines({ move, shoot, effect }) {
    const { words } = this;
    const cost = (effect && this.mansion.effects?.[effect]?.cost) || 0;
    return [
      words.say("card.move", { rooms: this.rooms(move) }),
      words.say("card.shoot", { rooms: this.rooms(shoot) }),
      effect
        ? words.say("card.effect", {
            effect: words.say(`effect.${effect}.name`),
            cost,
            does: this.does(effect),
          })
        : words.say("card.no_effect"),
    ];
  }
}
