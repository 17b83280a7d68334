import { panelLink } from "../common/address.js";
import { ask, hasToken, holdToken } from "../common/api.js";
import { fetched } from "../common/fetched.js";
import { button, code, empty, notice, section } from "../common/parts.js";
import { Component, h } from "../preact.js";
import { hadSession, signInFailure, signInOffer, signOutButton, withSession } from "./session.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {(caller: Caller) => View} show */
export function withCaller(show) {
  return fetched({ load: () => ask("console/data/caller"), show });
}

/** The page of a caller whom the server has refused. @param {import("../common/api.js").Problem} problem */
export function signIn(problem) {
  return withSession(
    (session) =>
      section(
        "Sign in to Docket",
        null,
        whyRefused(problem, session),
        // Signing in again would give the same account, so one that has no role must sign out first.
        session?.signedIn && problem.status === 403 && !hasToken() ? signOutButton() : signInOffer(session),
        tokenHeading(session),
        tokenForm(),
      ),
    problem.message,
  );
}

/** @param {import("../common/api.js").Problem} problem @param {Session | undefined} session */
function whyRefused(problem, session) {
  if (signInFailure) {
    return notice("bad", signInFailure);
  }
  if (hasToken() || problem.status === 403) {
    return notice("bad", problem.message);
  }
  if (session?.signedIn) {
    return notice("warn", problem.message);
  }
  if (hadSession()) {
    return notice("warn", "Your session has ended. Sign in again.");
  }
  return session && !session.provider && empty("This server needs a token.");
}

/** @param {Session | undefined} session */
function tokenHeading(session) {
  return session?.provider && h("h3", null, "Or use a token");
}

export function callerLink() {
  /** @param {View} label */
  const link = (label) => panelLink({ token: "" }, label);
  return withSession((session) => {
    if (hasToken()) {
      // An open server lets anyone read, so nothing else would show that the token is of no use.
      return link(session?.open && !session.adminToken ? "Wrong token" : "Change token");
    }
    return link(session?.signedIn ? h(CallerName, null) : "Token");
  });
}

/** @extends {Component<object, {name?: string}>} */
class CallerName extends Component {
  async componentDidMount() {
    /** @type {Caller | undefined} */
    const caller = await ask("console/data/caller").catch(() => undefined);
    this.setState(caller ? { name: caller.name } : {});
  }

  render() {
    return this.state.name ?? "Signed in";
  }
}

/** @param {Caller} caller */
export function standing(caller) {
  return withSession((session) => {
    if (caller.open) {
      return [
        h("p", null, "This server is open. Only a reload or a rollback needs a token: the admin token."),
        session &&
          hasToken() &&
          (session.adminToken
            ? notice("good", "The token in use is the admin token.")
            : notice("bad", "The token in use is not the server's admin token.")),
      ];
    }
    return [rights(caller), session?.signedIn ? signOutButton() : signInOffer(session), tokenHeading(session)];
  });
}

/** @param {Caller} caller */
function rights({ name, role, tenant, readsOnlyItsTenant }) {
  return h(
    "p",
    null,
    hasToken() ? "The token in use is " : "You are signed in as ",
    code(name),
    ", with the role ",
    code(role),
    tenant && [", for the tenant ", code(tenant)],
    ".",
    readsOnlyItsTenant && " The jobs of other tenants are hidden.",
  );
}

/** @param {() => void} [then] */
export function tokenForm(then) {
  /** @param {Event & {currentTarget: HTMLFormElement}} event */
  const onSubmit = (event) => {
    event.preventDefault();
    holdToken(String(new FormData(event.currentTarget).get("token")).trim());
    event.currentTarget.reset();
    then?.();
  };
  const forget = () => {
    holdToken(null);
    then?.();
  };
  return h(
    "form",
    { class: "token", onSubmit },
    h(
      "label",
      null,
      "Token ",
      h("input", {
        name: "token",
        type: "password",
        required: true,
        autocomplete: "off",
        // Nothing else can go into a header. The server says what is wrong with any other token.
        pattern: "\\s*[!-~]{1,16000}\\s*",
        title: "ASCII characters without spaces",
      }),
    ),
    h("button", { class: "main" }, "Use this token"),
    hasToken() && button("Forget the token", forget),
    h(
      "p",
      { class: "quiet" },
      "A token stays in this tab. The admin token is in ",
      code("admin-token"),
      " in the server's data folder, which is ",
      code("~/.local/state/docket/PORT"),
      " unless ",
      code("--data"),
      " names another.",
    ),
  );
}
