// Asks for the student's name, which a lesson needs when no platform says who the student is.

import { html, nothing, render } from "lit";
import { store, stored } from "../ui/storage.js";

const KEY = "topodrape student name";
const LONGEST_NAME = 100;

export const rememberedName = (): string | undefined => stored(KEY);

/** `refusal` says why the platform cannot be used, if there is a platform that refused to start. */
export function askForName(root: HTMLElement, title: string, refusal?: string): Promise<string> {
  return new Promise((resolve) => {
    const start = () => {
      const field = root.querySelector("input") as HTMLInputElement;
      if (!field.reportValidity()) return;
      store(KEY, field.value.trim());
      resolve(field.value.trim());
    };
    // This is not a form, because a sandboxed frame blocks forms.
    render(
      html`<div class="prose name-form">
        <h1>${title}</h1>
        <p>Your name decides which numbers your questions have, and goes into the file that you hand in.</p>
        ${refusal ? html`<p class="message" role="alert">The course platform refused to start this lesson (${refusal}). You can still work here, and hand in your answers as a file.</p>` : nothing}
        <label for="name">Your full name, as on the class list</label>
        <div>
          <input id="name" autocomplete="name" required pattern=".*\\S.*" maxlength=${LONGEST_NAME} @keydown=${({ key }: KeyboardEvent) => key === "Enter" && start()} />
          <button type="button" class="primary" @click=${start}>Start</button>
        </div>
      </div>`,
      root,
    );
    root.querySelector("input")?.focus();
  });
}
