// Reads the entries of a group's log that match a query, newest first, and older ones on demand.

import { ask, callers, path } from "../common/api.js";
import { fetched } from "../common/fetched.js";
import { button } from "../common/parts.js";
import { Component, h } from "../preact.js";

/** The server goes through a part of the log for each request, so a rare match takes several. */
const MOST_REQUESTS = 10;
const LARGEST_PAGE = 1000;

/**
 * @typedef {object} FeedProps
 * @property {Scene} scene
 * @property {string} query filters of the route "decisions", as a query string
 * @property {number} first how many entries to show at first
 * @property {(entries: LogEntry[]) => View} show
 * @property {View} none what to say if no entry matches
 * @property {number | undefined} [upTo] the newest seq to show, which keeps the list still
 */
/** @typedef {{entries: LogEntry[], next: number | undefined}} Stretch `next` is the seq below which nothing has been read yet */

/** The list ends at the scene's last entry, which in a past round is an old one. @param {FeedProps} props */
export function logFeed(props) {
  return h(Feed, { ...props, key: `${callers.seen} ${props.query}` });
}

/** @extends {Component<FeedProps, {wanted?: number, asked?: number}>} */
class Feed extends Component {
  /** What has been read, up to the seq `top`. @type {(Stretch & {top: number}) | undefined} */
  known = undefined;
  searched = 0;

  /** @param {number} top @param {number} wanted @param {number} asked how often older entries have been asked for */
  async load(top, wanted, asked) {
    // Without a filter a page costs little, and then a group that was removed and made again leaves nothing behind.
    const known = this.props.query === "" || top < (this.known?.top ?? 0) ? undefined : this.known;
    let found = await this.read(known?.top ?? 0, top + 1, wanted);
    if (known && found.next === undefined) {
      found = { entries: [...found.entries, ...known.entries], next: known.next };
    }
    if (known && asked > this.searched && found.next !== undefined && found.entries.length < wanted) {
      const older = await this.read(0, found.next, wanted - found.entries.length);
      found = { entries: [...found.entries, ...older.entries], next: older.next };
    }
    const entries = found.entries.slice(0, wanted);
    this.known = { entries, next: entries.length < found.entries.length ? entries.at(-1)?.seq : found.next, top };
    this.searched = asked;
    return this.known;
  }

  /** @param {number} after @param {number} before @param {number} wanted @returns {Promise<Stretch>} */
  async read(after, before, wanted) {
    const { scene, query } = this.props;
    /** @type {LogEntry[]} */
    const entries = [];
    let next = before - after > 1 ? before : undefined;
    for (let i = 0; i < MOST_REQUESTS && next !== undefined && entries.length < wanted; i++) {
      const limit = Math.min(wanted - entries.length, LARGEST_PAGE);
      const route = path`v1/groups/${scene.group.name}/decisions?order=newest&after=${after}&before=${next}&limit=${limit}`;
      /** @type {{decisions: LogEntry[], next?: number}} */
      const page = await ask(query ? `${route}&${query}` : route);
      entries.push(...page.decisions);
      next = page.next;
    }
    return { entries, next };
  }

  render() {
    const { scene, first, show, none, upTo } = this.props;
    const { wanted = first, asked = 0 } = this.state;
    const top = upTo ?? scene.group.status.lastSeq;
    return fetched({
      // A group that is removed and made again goes on from the same number.
      version: `${upTo ?? `${top} ${scene.group.status.nodes}`} ${asked}`,
      load: () => this.load(top, wanted, asked),
      show: ({ entries, next }) => [
        entries.length > 0
          ? show(entries)
          : h("div", { class: "empty" }, next === undefined ? none : "No recent entry matches."),
        next !== undefined &&
          button(
            "Show older entries",
            () => this.setState({ wanted: entries.length + 4 * first, asked: asked + 1 }),
            "more",
          ),
      ],
    });
  }
}
