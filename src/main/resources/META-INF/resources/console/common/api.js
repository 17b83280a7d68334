// Calls to the server, with the token that this tab holds.

const TOKEN = "docket-token";

/** Fires "change" when the server may now answer differently. */
export const changes = new EventTarget();

/** Counts the tokens that this tab has held, since another caller may be shown other things. */
export const callers = { seen: 0 };

/** A connection can die without a word, and only a new one gets through then. */
const PATIENCE_MS = 60_000;

export class Problem extends Error {
  /** @param {number} status 0 if no answer came @param {string} detail @param {Mistake[]} [errors] */
  constructor(status, detail, errors = []) {
    super(detail);
    this.status = status;
    this.errors = errors;
  }

  /** @param {unknown} thrown */
  static of(thrown) {
    return thrown instanceof Problem ? thrown : new Problem(0, String(thrown));
  }

  /** A handler for one status, which throws the rest on. @template T @param {number} status @param {() => T} instead */
  static only(status, instead) {
    return (/** @type {unknown} */ thrown) => {
      if (Problem.of(thrown).status !== status) {
        throw thrown;
      }
      return instead();
    };
  }

  get wantsToken() {
    return this.status === 401 || this.status === 403;
  }

  get isOutage() {
    return [0, 502, 503, 504].includes(this.status);
  }

  get mayPass() {
    return this.isOutage || this.status === 401;
  }
}

export function hasToken() {
  return sessionStorage.getItem(TOKEN) !== null;
}

/** @param {string | null} token */
export function holdToken(token) {
  if (token === null) {
    sessionStorage.removeItem(TOKEN);
  } else {
    sessionStorage.setItem(TOKEN, token);
  }
  callers.seen++;
  changes.dispatchEvent(new Event("change"));
}

/**
 * A tag that keeps each name within its own part of a path.
 * @param {TemplateStringsArray} parts @param {(string | number)[]} names
 */
export function path(parts, ...names) {
  return String.raw(parts, ...names.map(encodeURIComponent));
}

/** @template T @param {string} route @param {string} [body] @param {string} [method] @param {Record<string, string>} [headers] @returns {Promise<T>} */
export async function ask(route, body, method = body === undefined ? "GET" : "POST", headers = {}) {
  return JSON.parse((await exchange(route, body, method, headers)).text || "null");
}

/** @template T @param {string} route @param {string} [body] @param {string} [method] @param {Record<string, string>} [headers] @returns {Promise<T>} */
export async function change(route, body = "", method = "POST", headers = {}) {
  try {
    return await ask(route, body, method, headers);
  } catch (thrown) {
    const { status, message, isOutage } = Problem.of(thrown);
    throw isOutage ? new Problem(status, `${message} The change may or may not have been made.`) : thrown;
  } finally {
    changes.dispatchEvent(new Event("change"));
  }
}

/** @param {string} route */
export async function text(route) {
  return (await exchange(route)).text;
}

/** For a caller that needs the status or the headers. @param {string} route @param {string} [body] @param {string} [method] @param {Record<string, string>} [headers] */
export async function exchange(route, body, method = "GET", headers = {}) {
  const token = sessionStorage.getItem(TOKEN);
  const answer = await fetch(route, {
    method,
    headers: token === null ? headers : { ...headers, Authorization: `Bearer ${token}` },
    body: body ?? null,
    signal: AbortSignal.timeout(PATIENCE_MS),
  })
    .then(async (response) => ({ response, text: await response.text() }))
    .catch(() => {
      throw new Problem(0, "The server does not answer.");
    });
  if (!answer.response.ok) {
    throw complaint(answer.response, answer.text);
  }
  return answer;
}

/** A proxy's answer need not be a problem document. @param {Response} response @param {string} text */
function complaint({ status, headers }, text) {
  /** @type {{detail?: string, errors?: Mistake[]}} */
  const { detail, errors } = headers.get("Content-Type")?.includes("problem+json") ? JSON.parse(text) : {};
  const listed = errors?.map(({ source, line, path, message }) =>
    [source, line && `line ${line}`, path, message].filter(Boolean).join(": "),
  );
  return new Problem(status, listed?.join("\n") ?? detail ?? `The server answered ${status}.`, errors);
}
