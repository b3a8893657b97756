import { html } from "lit";
import { keyed } from "lit/directives/keyed.js";

/** Copies the text of the field beside the clicked button, and says whether that worked. */
async function copy({ currentTarget }: Event): Promise<void> {
  const group = (currentTarget as HTMLElement).parentElement as HTMLElement;
  const field = group.querySelector("textarea") as HTMLTextAreaElement;
  const status = group.querySelector("[role=status]") as HTMLElement;
  field.hidden = false;
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    status.textContent = "Copied.";
  } catch {
    status.textContent =
      "The browser did not allow copying. The text is selected, so you can copy it with your keyboard.";
  }
}

const statusFor = (text: string) => keyed(text, html`<span role="status"></span>`);

/**
 * A text field with a copy button. The text stays selectable, because a frame may be denied access to the clipboard.
 */
export function copyField(text: string, name: string, action: string) {
  return html`<div class="copy">
    <textarea readonly rows="4" spellcheck="false" aria-label=${name} .value=${text}></textarea>
    <button type="button" class="primary" @click=${copy}>${action}</button>${statusFor(text)}
  </div>`;
}

/** A copy button that shows its text only after it has been clicked. */
export function copyButton(text: string, name: string, action: string) {
  return html`<div class="copy">
    <button type="button" @click=${copy}>${action}</button>${statusFor(text)}
    <textarea hidden readonly rows="7" spellcheck="false" aria-label=${name} .value=${text}></textarea>
  </div>`;
}
