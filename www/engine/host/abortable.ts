// Waiting that ends when a signal says so. A worker that is gone never answers.

/** Settles as `promise` does, or rejects with the signal's reason if that comes first. */
export function abortable<T>(promise: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    else signal.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** The methods of `target`, each of which gives an abortable promise. */
export function withAbortableCalls<T>(target: object, signal: AbortSignal): T {
  const methods = target as Record<string | symbol, (...values: unknown[]) => unknown>;
  const get = (_: object, name: string | symbol) => {
    // With a `then`, the result would be taken for a promise.
    if (name === "then") return undefined;
    const call = async (values: unknown[]) => methods[name](...values);
    return (...values: unknown[]) => abortable(call(values), signal);
  };
  return new Proxy({}, { get }) as T;
}
