import { html } from "lit";
import { keyed } from "lit/directives/keyed.js";

/**
 * A text field with a copy button. The text stays selectable, because a frame may be denied access to the clipboard.
 */
export function copyField(text: string, name: string, action: string) {
  const copy = async ({ currentTarget }: Event) => {
    const button = currentTarget as HTMLButtonElement;
    const field = button.parentElement?.querySelector("textarea");
    const status = button.nextElementSibling as HTMLElement;
    field?.select();
    try {
      await navigator.clipboard.writeText(text);
      status.textContent = "Copied.";
    } catch {
      status.textContent =
        "The browser did not allow copying. The text is selected, so you can copy it with your keyboard.";
    }
  };
  return html`<div class="copy">
    <textarea readonly rows="4" spellcheck="false" aria-label=${name} .value=${text}></textarea>
    <button type="button" class="primary" @click=${copy}>${action}</button>${keyed(text, html`<span role="status"></span>`)}
  </div>`;
}
