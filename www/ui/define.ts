/** Defines a custom element unless it is already defined. A course page may load our script twice. */
export function define(name: string, element: CustomElementConstructor): void {
  if (!customElements.get(name)) customElements.define(name, element);
}
