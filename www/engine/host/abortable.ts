// Promises that an AbortSignal can cut short. We need them because a terminated worker never answers its calls.

/** Returns a promise that settles like `promise`, but rejects with the signal's reason if the signal aborts first. */
export function abortable<T>(promise: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    else signal.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Wraps `target` so that each of its methods returns an abortable promise. */
export function withAbortableCalls<T>(target: object, signal: AbortSignal): T {
  const methods = target as Record<string | symbol, (...values: unknown[]) => unknown>;
  const get = (_: object, name: string | symbol) => {
    // The wrapper must not have a `then` method, or `await` would mistake it for a promise.
    if (name === "then") return undefined;
    const call = async (values: unknown[]) => methods[name](...values);
    return (...values: unknown[]) => abortable(call(values), signal);
  };
  return new Proxy({}, { get }) as T;
}
