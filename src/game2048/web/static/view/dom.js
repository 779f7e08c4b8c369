/**
 * An element that the page's template provides.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [_kind]
 */
export const byId = (id, _kind) => /** @type {T} */ (document.getElementById(id));

/**
 * Make an element. Strings among the children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Set only the properties that differ, because even a write of the same value costs a restyle.
 * @param {string} id
 * @param {Record<string, unknown>} properties
 */
export function update(id, properties) {
  const element = byId(id);
  for (const [name, value] of Object.entries(properties))
    if (Reflect.get(element, name) !== value) Reflect.set(element, name, value);
}

/**
 * Say one line to a screen reader. A new node makes it repeat a line that has not changed.
 * @param {string} line
 */
export const announce = (line) => byId("announcer").replaceChildren(make("p", {}, line));

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
