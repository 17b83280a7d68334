// Calls to the server, with the token that this tab holds.

const TOKEN = "docket-token";

/** Fires "change" when the server may now answer differently. */
export const changes = new EventTarget();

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

/** @template T @param {string} route @param {string} [body] @param {string} [method] @param {Record<string, string>} [headers] @returns {Promise<T>} */
export async function ask(route, body, method = body === undefined ? "GET" : "POST", headers = {}) {
  return JSON.parse((await exchange(route, body, method, headers)).text || "null");
}

/** @template T @param {string} route @param {string} [body] @param {string} [method] @param {Record<string, string>} [headers] @returns {Promise<T>} */
export async function change(route, body = "", method = "POST", headers = {}) {
  /** @type {T} */
  const answer = await ask(route, body, method, headers);
  changes.dispatchEvent(new Event("change"));
  return answer;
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
