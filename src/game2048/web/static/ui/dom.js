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
 * @param {Partial<HTMLElementTagNameMap[Tag]> & Record<`data${string}`, unknown>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Set only the properties that differ, because even a write of the same value costs a restyle.
 * A role, `ariaLabel` or `dataTile` is set as an attribute, which every browser understands.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {object} properties
 */
export function assign(element, properties) {
  for (const [name, value] of Object.entries(properties)) {
    if (/^(role$|(aria|data)[A-Z])/.test(name)) {
      const attribute = name.replace(/[A-Z]/, "-$&").toLowerCase();
      if (value === null) element.removeAttribute(attribute);
      else if (element.getAttribute(attribute) !== `${value}`)
        element.setAttribute(attribute, value);
    } else if (Reflect.get(element, name) !== value) Reflect.set(element, name, value);
  }
  return element;
}

/** @type {(id: string, properties: object) => void} */
export const update = (id, properties) => void assign(byId(id), properties);

/** @type {(id: string, text: string) => void} */
export const write = (id, textContent) => update(id, { textContent });

/** @param {string} id */
export const focus = (id) => byId(id).focus({ preventScroll: true });

/**
 * Say one line to a screen reader. A new node makes it repeat a line that has not changed.
 * @param {string} line
 */
export const announce = (line) => byId("announcer").replaceChildren(make("p", {}, line));

/**
 * @param {string} name
 * @param {string | Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
