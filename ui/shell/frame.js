// What Streamlit has no setting for: a presenter's clicker, the word boxes' and the sidebar's
// habits, and live typing.

const PHONE = matchMedia("(max-width: 767px)");
const PAGE_KEYS = { PageDown: "next", PageUp: "back" };
const ARROW_KEYS = { ArrowRight: "next", ArrowLeft: "back" };
const SLIDERS = "input[type=range], [role=slider], canvas, [role=menuitem]";
const TEXT_BOXES = "input:not([type=checkbox], [type=radio], [type=range])";
const ROWS_OF_BUTTONS = "input[type=radio], [role=radio], [data-tag]";
const WORD_BOX = '.stMultiSelect input[aria-label^="Words"]';
const TYPING_MS = 500;
const PATIENCE_MS = 30_000;

// Someone who tabbed to a row of buttons moves along it with the arrows. One who clicked does not.
let cameByTab = false;

function usesArrows(target) {
  if (target.matches(TEXT_BOXES)) return target.value !== "";
  return target.closest(SLIDERS) || (cameByTab && target.closest(ROWS_OF_BUTTONS));
}

function followClicker(event) {
  const { key, target } = event;
  if (key === "Tab") cameByTab = true;
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.repeat) return;
  if (target.matches("textarea")) return; // A draft is paged through as any text is.
  const way = PAGE_KEYS[key] ?? (usesArrows(target) ? null : ARROW_KEYS[key]);
  const link = way && document.querySelector(`.st-key-step-${way} a`);
  if (!link) return;
  event.preventDefault();
  event.stopPropagation();
  link.click();
}

// Calls `act` at each change to the page until it returns true, for a while.
function atEachChange(act) {
  const watcher = new MutationObserver(() => act() && watcher.disconnect());
  if (act()) return;
  watcher.observe(document.body, { childList: true, subtree: true });
  setTimeout(() => watcher.disconnect(), PATIENCE_MS);
}

// Community Cloud puts us in a frame, and a reload hands the keys to the page around it.
function takeTheKeysForALesson() {
  if (window === window.top) return;
  atEachChange(() => {
    const isLesson = Boolean(document.querySelector(".st-key-step-next"));
    if (isLesson) window.focus();
    return isLesson;
  });
}

// Streamlit leaves a word that is already chosen in the input, and the list open over the page.
// Escape empties the one, and then closes the other.
function tidyWordBox(input, entered) {
  const escape = () =>
    input.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
  if (input.value && input.value === entered) escape();
  setTimeout(() => !input.value && input.ariaExpanded === "true" && escape());
}

// The server replaces a word box whose entry it corrects, and the new one takes over the typing.
function passOnTheFocus(input) {
  atEachChange(() => {
    if (input.isConnected) return false;
    if (document.activeElement !== document.body) return true;
    const heir = [...document.querySelectorAll(WORD_BOX)].find(
      (each) => each.ariaLabel === input.ariaLabel,
    );
    heir?.focus({ preventScroll: true });
    if (heir && input.value) document.execCommand("insertText", false, input.value);
    return Boolean(heir);
  });
}

function followWordEntry(event) {
  const input = document.activeElement;
  if (!input?.matches(WORD_BOX)) return;
  const isEnter = event.key === "Enter" && !event.isComposing;
  if (!isEnter && !(event.type === "click" && event.target.closest("[role=option]"))) return;
  const entered = input.value;
  setTimeout(() => tidyWordBox(input, entered));
  passOnTheFocus(input);
}

function closeSidebar(event) {
  const link = event.target.closest?.(":is([data-testid=stSidebar], .st-key-case-menu) a");
  if (!PHONE.matches || !link) return;
  setTimeout(() => document.querySelector("[data-testid=stSidebarCollapseButton] button")?.click());
}

// A run that leaves the frame alone (quick.py) leaves old settings in the sidebar's addresses.
function freshenAddress({ target }) {
  const link = target.closest?.("[data-testid=stSidebar] .stPageLink a");
  link?.setAttribute("href", link.getAttribute("href").split("?")[0] + location.search);
}

// The server corrects a link that has old settings, and Back must not find the old address.
function enterEachLinkOnce() {
  let entriesLeft = Infinity;
  const note = ({ type, target, isTrusted }) => {
    if (type === "click" && target.closest?.(".stPageLink a")) entriesLeft = 1;
    else if (isTrusted) entriesLeft = Infinity;
  };
  for (const kind of ["pointerdown", "keydown", "click"]) {
    window.addEventListener(kind, note, { capture: true });
  }
  const push = history.pushState.bind(history);
  history.pushState = (...entry) =>
    entriesLeft-- > 0 ? push(...entry) : history.replaceState(...entry);
}

// A text area sends its text on Ctrl+Enter. Those in a "live" container send it at each pause.
let pause;
function sendAtPause({ target }) {
  if (!target.matches?.(".st-key-live textarea")) return;
  clearTimeout(pause);
  const keys = { key: "Enter", keyCode: 13, ctrlKey: true, metaKey: true, bubbles: true };
  pause = setTimeout(() => target.dispatchEvent(new KeyboardEvent("keydown", keys)), TYPING_MS);
}

export default function () {
  if (window.publiusFrame) return;
  window.publiusFrame = true;
  enterEachLinkOnce(); // Before the clicker, whose key press comes before its click.
  window.addEventListener("keydown", followClicker, { capture: true });
  window.addEventListener("pointerdown", () => (cameByTab = false), { capture: true });
  takeTheKeysForALesson();
  for (const kind of ["keydown", "click"]) {
    window.addEventListener(kind, followWordEntry, { capture: true });
  }
  window.addEventListener("click", closeSidebar, { capture: true });
  for (const kind of ["pointerover", "focusin"]) window.addEventListener(kind, freshenAddress);
  window.addEventListener("input", sendAtPause);
}
