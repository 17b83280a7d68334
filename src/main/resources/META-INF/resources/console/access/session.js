// Single sign-on. The server keeps the session in a cookie that no script can read, and talks to the provider itself.

import { ask, changes, holdToken, Problem } from "../common/api.js";
import { button, notice } from "../common/parts.js";
import { Component, h } from "../preact.js";

/** @typedef {{open: boolean, provider?: string, url?: string, signedIn: boolean, adminToken: boolean}} Session */

const RETURN_TO = "docket-return-to";
const HAD_SESSION = "docket-had-session";

/** By the word that the server puts in the address when a sign-in is over. */
const FAILURES = new Map([
  ["denied", "The provider did not let you sign in."],
  ["stale", "That sign-in took too long, or the browser did not keep its cookie. Try again."],
  ["unavailable", "The sign-on provider does not answer. Try again later, or use a token."],
  ["failed", "The sign-in failed. The server's log has the cause."],
]);

/** Why the sign-in that led here failed, if it did. */
export let signInFailure = arrive();

/** Goes back to the address at which the sign-in began, whose fragment the server never sees. */
function arrive() {
  const outcome = new URLSearchParams(location.search).get("sign-in");
  if (outcome !== null) {
    history.replaceState(null, "", location.pathname + (sessionStorage.getItem(RETURN_TO) ?? location.hash));
    sessionStorage.removeItem(RETURN_TO);
  }
  return FAILURES.get(outcome ?? "");
}

changes.addEventListener("change", () => {
  signInFailure = undefined;
});

/** A browser drops an old cookie without a word, so only the tab knows that there was a session. */
export function hadSession() {
  return sessionStorage.getItem(HAD_SESSION) !== null;
}

/** Shows something at once, and again when the session is known. @param {(session?: Session) => View} show @param {string} [version] */
export function withSession(show, version) {
  return h(WithSession, { show, version });
}

/** @extends {Component<{show: (session?: Session) => View, version: string | undefined}, {session?: Session}>} */
class WithSession extends Component {
  load = async () => {
    /** @type {Session | undefined} */
    const session = await ask("console/session").catch(() => undefined);
    if (session) {
      if (session.signedIn) {
        sessionStorage.setItem(HAD_SESSION, "");
      }
      this.setState({ session });
    }
  };

  componentDidMount() {
    changes.addEventListener("change", this.load);
    this.load();
  }

  /** @param {{version: string | undefined}} before */
  componentDidUpdate(before) {
    if (before.version !== this.props.version || !this.state.session) {
      this.load();
    }
  }

  componentWillUnmount() {
    changes.removeEventListener("change", this.load);
  }

  render() {
    return this.props.show(this.state.session);
  }
}

/** Nothing on a server without a provider. @param {Session | undefined} session */
export function signInOffer(session) {
  if (!session?.provider) {
    return null;
  }
  const home = session.url && new URL(`${session.url}/`);
  // The provider sends the browser back to one address only, and the sign-in's cookie must be there.
  const way =
    home && home.origin !== location.origin
      ? h("a", { href: home.href + location.hash }, `Sign in at ${home.host}`)
      : button("Sign in", signIn, "main");
  return h("p", null, way, " ", h("span", { class: "quiet" }, `with your account at ${session.provider}`));
}

export function signOutButton() {
  return h(SignOut, null);
}

/** @extends {Component<object, {problem?: Problem}>} */
class SignOut extends Component {
  render() {
    const { problem } = this.state;
    const press = () => signOut().catch((thrown) => this.setState({ problem: Problem.of(thrown) }));
    return [
      h("p", null, button("Sign out", press)),
      problem && notice("bad", `You are still signed in. ${problem.message}`),
    ];
  }
}

function signIn() {
  // A token would take the session's place.
  holdToken(null);
  sessionStorage.removeItem(HAD_SESSION);
  sessionStorage.setItem(RETURN_TO, location.hash);
  location.assign("console/sign-in");
}

async function signOut() {
  /** @type {{next?: string}} */
  const { next } = await ask("console/sign-out", "");
  sessionStorage.clear();
  // Loading a page also drops what the console had fetched.
  location.assign(next ?? location.pathname);
}
