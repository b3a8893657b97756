// The calls of SCORM 1.2. A call that the platform refuses throws.

type Flag = string | boolean;

interface Api {
  LMSInitialize(empty: ""): Flag;
  LMSGetValue(element: string): string;
  LMSSetValue(element: string, value: string): Flag;
  LMSCommit(empty: ""): Flag;
  LMSFinish(empty: ""): Flag;
  LMSGetLastError(): string | number;
  LMSGetErrorString(code: string): string;
}

/** The error code of an optional element that the platform lacks. */
const NOT_IMPLEMENTED = "401";

function apiOn(frame: Window): Api | undefined {
  try {
    const { API } = frame as Window & { API?: Api };
    return typeof API?.LMSInitialize === "function" ? API : undefined;
  } catch {
    // A frame of another origin cannot be read, but a frame above it may still be the platform's.
    return undefined;
  }
}

const withParents = (frame: Window): Window[] =>
  frame.parent === frame ? [frame] : [frame, ...withParents(frame.parent)];

export class ScormApi {
  private constructor(private api: Api) {}

  /** Looks for the platform in the frames around this page, and then around the window that opened them. */
  static find(): ScormApi | undefined {
    const frames = withParents(window);
    const openers = frames.flatMap(({ opener }) => (opener && !opener.closed ? withParents(opener) : []));
    const api = [...frames, ...openers].map(apiOn).find(Boolean);
    return api && new ScormApi(api);
  }

  initialize(): void {
    this.#require(this.api.LMSInitialize(""));
  }

  get(element: string): string {
    const value = this.api.LMSGetValue(element);
    this.#require(value !== "" || ["0", NOT_IMPLEMENTED].includes(this.#lastError));
    return String(value ?? "");
  }

  set(element: string, value: string): void {
    this.#require(this.api.LMSSetValue(element, value));
  }

  /** Sets an element that a platform need not have. */
  setOptional(element: string, value: string): void {
    const flag = this.api.LMSSetValue(element, value);
    this.#require(this.#lastError === NOT_IMPLEMENTED || flag);
  }

  commit(): void {
    this.#require(this.api.LMSCommit(""));
  }

  finish(): void {
    this.#require(this.api.LMSFinish(""));
  }

  get #lastError(): string {
    return String(this.api.LMSGetLastError());
  }

  #require(flag: Flag): void {
    if (String(flag) === "true") return;
    const code = this.#lastError;
    throw new Error(code === "0" ? "no reason given" : `${this.api.LMSGetErrorString(code)}, code ${code}`);
  }
}
