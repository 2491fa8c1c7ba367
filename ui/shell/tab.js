// The browser's half of tab.py. Each thing that it says to the server runs the page again.

const STORED = "publius:tab";
const DEVICE = "publius:device";
const CLASS = "publius:class"; // Written by seat.js.
// A table sends a typed cell a moment after the click that leaves it.
const TYPING_MS = 400;

const app = () => document.querySelector("[data-testid=stApp]");
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

function remembered(tab) {
  try {
    if (tab) sessionStorage.setItem(STORED, JSON.stringify(tab));
    return JSON.parse(sessionStorage.getItem(STORED));
  } catch {
    return tab; // Storage is turned off, so only a dropped connection is survived.
  }
}

// Names this browser, so that its tabs share one place in a class, and one vote.
function device() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    if (!localStorage.getItem(DEVICE)) localStorage.setItem(DEVICE, fresh);
    return localStorage.getItem(DEVICE);
  } catch {
    return (window.publiusDevice ??= fresh); // Storage is turned off, so a reload is a new place.
  }
}

function say(link) {
  link.number = Date.now();
  link.send("said", { ...link.tab, device: device(), number: link.number });
}

// Streamlit shows the old page after it reconnects, even if the server has forgotten it.
function greetOnReconnecting(link) {
  new MutationObserver(() => {
    if (app().dataset.testConnectionState === "CONNECTED") say(link);
  }).observe(app(), { attributeFilter: ["data-test-connection-state"] });
}

// A button holds the file of the last run, so a download waits for all edits to be answered.
function holdDownloads(link) {
  const held = new Set();
  const hold = async (event) => {
    const button = event.target.closest?.("[data-testid=stDownloadButton] button");
    if (!button || !event.isTrusted) return;
    event.stopPropagation();
    const place = [...button.closest(".stElementContainer").classList].find((name) =>
      name.startsWith("st-key-"),
    );
    if (held.has(place)) return;
    held.add(place);
    await pause(TYPING_MS);
    say(link);
    const [asked, page] = [link.number, location.pathname];
    const isAnswered = () => link.heard >= asked && app().dataset.testScriptState === "notRunning";
    while (!isAnswered() && location.pathname === page) await pause(50);
    held.delete(place);
    const redrawn = [...document.querySelectorAll(`.${CSS.escape(place)} button`)];
    (button.isConnected ? button : redrawn.find((each) => each.checkVisibility()))?.click();
  };
  window.addEventListener("click", hold, { capture: true });
}

export default function ({ data, setStateValue }) {
  const isNew = !window.publiusTab;
  const link = (window.publiusTab ??= { tab: remembered() });
  Object.assign(link, { send: setStateValue, heard: data.heard });
  if (isNew) {
    greetOnReconnecting(link);
    holdDownloads(link);
    window.addEventListener("storage", ({ key }) => key === CLASS && say(link));
  }

  const isReplaced = Boolean(link.tab) && link.tab.secret === data.formerSecret;
  const isKnown = !link.tab || link.tab.secret === data.secret || isReplaced;
  if (isKnown) link.tab = remembered({ secret: data.secret, hadTexts: data.hasTexts });
  // Charts are drawn in the theme's ink, and Streamlit runs nothing when the theme changes.
  const isDark = getComputedStyle(app()).colorScheme === "dark";
  const news = JSON.stringify([data.secret, isKnown, data.asks, isDark]);
  const hasNews = !isKnown || isReplaced || data.asks || isDark !== data.isDark;
  if (hasNews && news !== link.news) say(link);
  link.news = news;
}
