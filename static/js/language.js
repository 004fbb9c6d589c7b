// Values in the reader's language. The page has loaded Django's `gettext` and its kin already.

const { lang, dir } = globalThis.document?.documentElement ?? { lang: "en-gb" };
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;

/** Puts named values into a translated sentence: `fill(gettext("Bid %(card)s"), { card })`. */
export const fill = (sentence, values) => interpolate(sentence, values, true);

/** Keeps a name from reordering a sentence that runs the other way. */
export const isolated = (name) => (dir === "rtl" || RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name);

/** With a true minus, which stays with its digits. They are the cards' digits in every language. */
export function numeral(value, options = {}) {
  return new Intl.NumberFormat(lang, { numberingSystem: "latn", ...options }).format(value).replace("-", "−");
}
