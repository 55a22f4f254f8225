// What the page says, from a catalogue for each language.

/** @type {(lang: string) => Promise<Record<string, string>>} */
const catalogue = async (lang) => (await fetch(`/static/words/${lang}.json`)).json();
const [en, zh] = await Promise.all([catalogue("en"), catalogue("zh")]);

const preferred = localStorage.getItem("language") ?? navigator.language;
/** @type {"en" | "zh"} */
export let language = preferred.startsWith("zh") ? "zh" : "en";

/**
 * In a catalogue, {0} is the first value, and {0:essay|essays} is the form that agrees with it.
 * @param {string} key
 * @param {...(string | number)} values
 */
export function say(key, ...values) {
  return { en, zh }[language][key].replace(/\{(\d)(?::([^|]*)\|([^}]*))?\}/g, (_, index, one, many) => {
    if (one === undefined) return values[index].toLocaleString(language);
    return values[index] === 1 ? one : many;
  });
}

export function switchLanguage() {
  language = language === "zh" ? "en" : "zh";
  localStorage.setItem("language", language);
}

export function translatePage() {
  document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
  for (const node of document.querySelectorAll("[data-word]")) {
    node.textContent = say(node.getAttribute("data-word") ?? "");
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    node.ariaLabel = say(node.getAttribute("data-label") ?? "");
    if (node instanceof HTMLInputElement) node.placeholder = node.ariaLabel;
  }
}
