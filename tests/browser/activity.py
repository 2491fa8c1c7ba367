"""Whether a page still has something to do, so that tests wait for that and not for a set time."""

import time

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

PATIENCE_SECONDS = 120

# A widget may hold its value back for a moment, as a slider does, so short timers count as work.
COUNT_TIMERS = """
window.shortTimers = new Set();
const [set, clear] = [setTimeout, clearTimeout];
window.setTimeout = (callback, delay = 0, ...values) => {
    const id = set(() => { shortTimers.delete(id); callback(...values); }, delay);
    if (delay <= 300) shortTimers.add(id);
    return id;
};
window.clearTimeout = id => { shortTimers.delete(id); clear(id); };
"""
# A click on an expander that is still sliding open is pressed on one element, released on another.
IS_DRAWN = """async () => {
    let hasChanged = false;
    const watcher = new MutationObserver(() => { hasChanged = true; });
    watcher.observe(document, {childList: true, subtree: true, characterData: true});
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
    watcher.disconnect();
    const isMoving = document.getAnimations().some(animation =>
        animation.playState === "running"
        && animation.effect.getComputedTiming().endTime !== Infinity);
    return !hasChanged && !isMoving && !window.shortTimers?.size
        && document.querySelector("[data-testid=stApp]")?.dataset.testScriptState === "notRunning"
        && !document.querySelector("[data-testid=stSkeleton]");
}"""


class Activity:
    """Follows one page's traffic. Make it before the page is opened."""

    def __init__(self, page):
        self.page = page
        self.run = "finished"  # Or "asked for", or "begun".
        self.requests = set()
        self.events = 0
        page.add_init_script(COUNT_TIMERS)
        page.on("websocket", self._follow)
        page.on("request", lambda request: self.requests.add(request))
        for ending in ("requestfinished", "requestfailed"):
            page.on(ending, lambda request: self.requests.discard(request))

    def _follow(self, socket):
        self.requests.clear()  # Those of a page from before a reload may never end.
        socket.on("framesent", self._sent)
        socket.on("framereceived", self._received)
        socket.on("close", lambda _: self._note("finished"))

    def _note(self, run):
        self.run = run
        self.events += 1

    def _sent(self, frame):
        if BackMsg.FromString(frame).HasField("rerun_script"):
            self._note("asked for")

    def _received(self, frame):
        message = ForwardMsg.FromString(frame)
        if message.HasField("new_session"):
            self._note("begun")
        elif message.HasField("script_finished") and self.run == "begun":
            is_cut_short = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
            self._note("asked for" if is_cut_short else "finished")

    def wait_for_rest(self):
        """Until every run that was asked for has ended, and the browser has drawn its result."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            events, was_idle = self.events, self.run == "finished" and not self.requests
            if self.page.evaluate(IS_DRAWN) and was_idle and self.events == events:
                return
        raise TimeoutError(f"The page never came to rest. Its last run is {self.run}.")
