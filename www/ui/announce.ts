// A screen reader speaks the changes of a live region, but may miss a region that appears together with its text, as a
// warning does (WCAG 4.1.3). The text of such a message is therefore repeated in a region that starts out empty.

const STATUS = '[role="status"]';
/** These regions come with every figure or task of a lesson, and only their later changes are news. */
const PERMANENT = ".sentences *, .play-bar *, .verdict, .score";
/** The time that a screen reader gets to notice the empty region. */
const NOTICE_MS = 200;
/** The repeated text is then removed, so that a reader who goes through the page does not meet it twice. */
const LINGER_MS = 5000;

const textOf = ({ textContent }: Element) => (textContent ?? "").replace(/\s+/g, " ").trim();

function announce(message: Element, root: HTMLElement | ShadowRoot): void {
  const announcer = document.createElement("topodrape-announcer");
  announcer.style.cssText = "position:fixed;top:0;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)";
  const region = Object.assign(document.createElement("div"), { ariaLive: "polite" });
  // The closed root keeps the copy from scripts that read the page's text.
  announcer.attachShadow({ mode: "closed" }).append(region);
  // Everything outside a modal dialog is hidden from screen readers.
  (message.closest("dialog") ?? root).append(announcer);
  setTimeout(() => {
    if (message.getClientRects().length) region.textContent = textOf(message);
  }, NOTICE_MS);
  setTimeout(() => announcer.remove(), LINGER_MS);
}

/** Announces each status message that appears inside `root` with its text already in it. */
export function announceNewMessages(root: HTMLElement | ShadowRoot): void {
  const additions = new MutationObserver((records) => {
    const added = records.flatMap(({ addedNodes }) => [...addedNodes]).filter((node) => node instanceof Element);
    const messages = new Set(added.flatMap((it) => (it.matches(STATUS) ? [it] : [...it.querySelectorAll(STATUS)])));
    for (const message of messages) if (textOf(message) && !message.matches(PERMANENT)) announce(message, root);
  });
  additions.observe(root, { childList: true, subtree: true });
}
