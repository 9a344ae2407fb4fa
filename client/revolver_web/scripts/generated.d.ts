// The types of generated.js, which site.py writes from what the page shares with the Python code.

export const KEYS: string[];
/** In the order of `KEYS`. */
export const SENTENCES: { en: string[]; fa: string[] };
export const UNSEEN: string;
export const READ_AS: { [character: string]: string };
export const CODE_LENGTH: number;
export const LONGEST_CHAT: number;
