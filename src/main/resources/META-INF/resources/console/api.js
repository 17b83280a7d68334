// Calls to the server, with the token that this tab holds.

const TOKEN = "docket-token";

/** Fires "change" when the server may now answer differently. */
export const changes = new EventTarget();

export class Problem extends Error {
  /** @param {number} status 0 if no answer came @param {string} detail */
  constructor(status, detail) {
    super(detail);
    this.status = status;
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

  get mayPass() {
    return [0, 401, 502, 503, 504].includes(this.status);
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
  changes.dispatchEvent(new Event("change"));
}

/**
 * A tag that keeps each name within its own part of a path.
 * @param {TemplateStringsArray} parts @param {(string | number)[]} names
 */
export function path(parts, ...names) {
  return String.raw(parts, ...names.map(encodeURIComponent));
}

/** @template T @param {string} route @param {string} [body] makes it a POST @returns {Promise<T>} */
export async function ask(route, body) {
  return (await send(route, body)).json();
}

/** @template T @param {string} route @param {string} [body] @returns {Promise<T>} */
export async function change(route, body = "") {
  /** @type {T} */
  const answer = await ask(route, body);
  changes.dispatchEvent(new Event("change"));
  return answer;
}

/** @param {string} route */
export async function text(route) {
  return (await send(route)).text();
}

/** @param {string} route @param {string} [body] */
async function send(route, body) {
  const token = sessionStorage.getItem(TOKEN);
  const response = await fetch(route, {
    method: body === undefined ? "GET" : "POST",
    headers: token === null ? {} : { Authorization: `Bearer ${token}` },
    body: body ?? null,
  }).catch(() => {
    throw new Problem(0, "The server does not answer.");
  });
  if (!response.ok) {
    throw new Problem(response.status, await complaint(response));
  }
  return response;
}

/** A proxy's answer need not be a problem document. @param {Response} response */
async function complaint(response) {
  /** @type {{detail?: string, errors?: {line?: number, path: string, message: string}[]}} */
  const problem = await response.json().catch(() => ({}));
  const errors = problem.errors?.map((error) =>
    [error.line && `line ${error.line}`, error.path, error.message].filter(Boolean).join(": "),
  );
  return errors?.join("\n") ?? problem.detail ?? `The server answered ${response.status}.`;
}
