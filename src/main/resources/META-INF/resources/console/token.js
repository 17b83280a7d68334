import { panelLink } from "./address.js";
import { ask, hasToken, holdToken } from "./api.js";
import { fetched } from "./fetched.js";
import { button, code, empty, notice, section } from "./parts.js";
import { h } from "./preact.js";

/** @param {(caller: Caller) => View} show */
export function withCaller(show) {
  return fetched({ load: () => ask("console/data/caller"), show });
}

/** The page of a caller whom the server has refused. @param {import("./api.js").Problem} problem */
export function signIn(problem) {
  return section(
    "Sign in to Docket",
    null,
    hasToken() || problem.status === 403 ? notice("bad", problem.message) : empty("This server needs a token."),
    tokenForm(),
  );
}

export function callerLink() {
  return panelLink({ token: "" }, hasToken() ? "Change token" : "Token");
}

/** @param {Caller} caller */
export function standing({ open, name, role, tenant }) {
  return open
    ? h("p", null, "This server is open. Only a reload or a rollback needs a token: the admin token.")
    : h(
        "p",
        null,
        "The token in use is ",
        code(name),
        ", with the role ",
        code(role),
        tenant && [", for the tenant ", code(tenant)],
        ".",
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
        pattern: "\\s*[!-~]{16,1024}\\s*",
        title: "16 to 1,024 ASCII characters without spaces",
      }),
    ),
    h("button", { class: "main" }, "Use this token"),
    hasToken() && button("Forget the token", forget),
    h(
      "p",
      { class: "quiet" },
      "A token is 16 to 1,024 ASCII characters without spaces, and stays in this tab. The admin token is in ",
      code("admin-token"),
      " in the server's data folder, which is ",
      code("~/.local/state/docket/PORT"),
      " unless ",
      code("--data"),
      " names another.",
    ),
  );
}
