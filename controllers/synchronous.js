// Hosts call a controller in tight loops, so that its answers must be ready when it returns.

/**
 * Refuses a promise, which would pass for "done" while the work was still under way.
 * @template T
 * @param {string} id The controller's.
 * @param {string} method
 * @param {T} answer What the method returned.
 */
export function answerOf(id, method, answer) {
  const promise = Object(answer);
  if (typeof promise.then !== "function") return answer;
  // Left unheard, its rejection would end the thread later, in somebody else's trial.
  promise.then(undefined, () => {});
  throw new Error(
    `The controller "${id}" returned a promise from ${method}(), which must not be async. ` +
      "Await what it needs while its plugin loads.",
  );
}
