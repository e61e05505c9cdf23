// Brings the events of this page's room, and shows a sign while it cannot.

import { page, siteUrl } from "../page.js";
import { byId } from "../ui/dom.js";
import { say, t } from "../words.js";
import { Connection } from "./connection.js";

const SIGN_DELAY_MS = 600;
const FIRST_SIGN_DELAY_MS = 3000;

/**
 * @param {object} options
 * @param {() => Hello | null} options.hello asked on every reconnect
 * @param {(events: ServerEvent[]) => void} options.onEvents gets each frame that has news
 * @param {(reason: ServerEvents["error"]) => void} options.onEnd the server closed the connection for good
 * @param {() => string} [options.lostText] what the sign says
 */
export function connectRoom({ hello, onEvents, onEnd, lostText = () => t("connection.lost") }) {
  const sign = byId("connection-sign");
  const showSign = () => {
    sign.classList.toggle("blocked", connection.blocked);
    sign.textContent = connection.blocked ? t("connection.blocked", { host: location.host }) : lostText();
  };
  let signTimer = setTimeout(showSign, FIRST_SIGN_DELAY_MS);
  const connection = new Connection(siteUrl(`ws/${page.code}`), {
    hello,
    onBlocked: showSign,
    onEvents(events) {
      for (const event of events) if (event.type === "storage") sign.textContent = event.ok ? "" : say(event);
      if (events.some(({ type }) => type !== "pong")) onEvents(events);
    },
    onStatus(status, reason) {
      clearTimeout(signTimer);
      document.body.dataset.connection = status;
      if (status === "lost") signTimer = setTimeout(showSign, SIGN_DELAY_MS);
      else sign.textContent = "";
      if (reason) onEnd(reason);
    },
  });
  onClockJump(() => connection.reconnect(), () => connection.status === "ended");
  return connection;
}

/**
 * performance.now() can stop while a device sleeps, and every clock on the page with it. The date
 * runs on, so a gap between the two means that the clocks need a new snapshot.
 * @param {() => void} action @param {() => boolean} done
 */
function onClockJump(action, done) {
  const skew = () => Date.now() - performance.now();
  let last = skew();
  const timer = setInterval(() => {
    if (done()) clearInterval(timer);
    else if (skew() - last > 1500) action();
    last = skew();
  }, 1000);
}
