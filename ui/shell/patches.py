"""Every reach into Streamlit's and Starlette's internals. Check each when raising their version.

Each function says why no public way would do. Add one only to protect privacy or memory.
"""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, Literal

from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from streamlit import runtime
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState
from streamlit.runtime.state import SessionState

from ui.shell.arrivals import Arrivals

_NEEDED = (
    "parser.spool_max_size",
    "server._session_mgr._storage_lock",
    "server._session_mgr._session_storage._cache.expire",
    "server.media_file_mgr.remove_orphaned_files",
    "run.is_history_navigation",
    "run.session_state._state._new_widget_state.states",
    "run.session_state._state._new_widget_state.widget_metadata",
    "run.session_state._state._remove_stale_widgets",
    "run.uploaded_file_mgr.remove_file",
    "server.uploaded_file_mgr.get_files",
    "run.fragment_ids_this_run",
    "session._call_soon_on_event_loop",
    "session._enqueue_forward_msg",
    "session.has_fragment",
    "session._session_state",
    "session._fragment_storage.clear",
)


def _server() -> Any:
    """None under AppTest, which has only a stand-in."""
    server = runtime.get_instance() if runtime.exists() else None
    return server if type(server) is runtime.Runtime else None


def _run() -> Any:
    return get_script_run_ctx()


def _require_internals() -> None:
    """A patch to something that has gone would do nothing, and say nothing."""
    owners = {"parser": MultiPartParser, "server": _server(), "run": _run()}
    owners["session"] = _server()._session_mgr.get_session_info(_run().session_id).session
    for path in _NEEDED:
        owner, _, name = path.partition(".")
        try:
            attrgetter(name)(owners[owner])
        except AttributeError as error:
            raise RuntimeError(
                f"This version of Streamlit has no {name}, which Publius needs. "
                "Install the versions in requirements.txt."
            ) from error


def keep_uploads_in_memory() -> None:
    """Privacy: any over 1 MB would otherwise pass through a temporary file on disk."""
    MultiPartParser.spool_max_size = 0


def _uploads_held(session: str, file_ids: list[str]) -> list[str]:
    return [file.file_id for file in _server().uploaded_file_mgr.get_files(session, file_ids)]


_arrivals = Arrivals(_uploads_held)


def _count_uploads_as_they_arrive() -> None:
    """Memory: Streamlit holds any number of files at once. The only form it reads is an upload.

    Middleware would need `st.App`, and a host starts us with a plain `streamlit run app.py`.
    """
    parse = Request.form
    Request.form = lambda self: _arrivals.receive(self, parse)  # type: ignore[method-assign,assignment,misc]


def _forget_stale_widgets() -> None:
    """Privacy: Streamlit keeps every past widget's callback, and so texts that were forgotten."""
    remove = SessionState._remove_stale_widgets

    def remove_wholly(self: SessionState, active: frozenset[str]) -> None:
        remove(self, active)
        if _run() and not is_fragment_run():
            described = self._new_widget_state.widget_metadata
            for unlisted in described.keys() - active:
                # A component's clicks have an id that is never listed, built around its own.
                if not any(each in unlisted for each in active):
                    del described[unlisted]

    SessionState._remove_stale_widgets = remove_wholly  # type: ignore[method-assign,assignment]


def _release_downloads_by_the_clock() -> None:
    """Privacy: a report holds texts, and an idle server would keep it for good.

    Streamlit deletes a download at the second clean-up after it is made, fetched or not, and cleans
    up whenever anyone clicks. In a class that is too soon. So only `release_downloads` does it.
    """
    _server().media_file_mgr.remove_orphaned_files = lambda: None


def apply() -> None:
    """Call once, from a page."""
    if _server() is None:
        return
    _require_internals()
    keep_uploads_in_memory()
    _count_uploads_as_they_arrive()
    _forget_stale_widgets()
    _release_downloads_by_the_clock()


def release_what_is_unused() -> None:
    """Privacy: drop old downloads, and expired sessions, which are kept until a visitor calls.

    A session cache's `on_release` comes at the disconnection, when the visitor may yet return, and
    can't reach the widgets' callbacks.
    """
    if _server() is None:
        return
    sessions = _server()._session_mgr
    with sessions._storage_lock:
        expired = sessions._session_storage._cache.expire()
    for _, departed in expired:
        departed.session.shutdown()
        # The last session outlives this, and `clear()` would keep its widgets' callbacks.
        departed.session._session_state = SessionState()
        departed.session._fragment_storage.clear()  # A dialog holds its page's variables.
    release_downloads()


def release_downloads() -> None:
    """Memory: a download button that is no longer shown still holds its page's results."""
    if server := _server():
        MediaFileManager.remove_orphaned_files(server.media_file_mgr)


def release_uploads(file_ids: Iterable[str]) -> None:
    """Memory: drop files that were read, which Streamlit would hold until the visitor leaves."""
    for file_id in file_ids:
        _run().uploaded_file_mgr.remove_file(_run().session_id, file_id)


def release_all_uploads() -> None:
    """Also those that no page saw, because this visitor left it while they were on their way."""
    release_uploads(_arrivals.files_of(session_id()))


def session_id() -> str:
    """Streamlit's name for this visitor, under which it files their uploads."""
    return _run().session_id


def is_connected(session: str) -> bool:
    """Privacy: the time for which a visitor's texts are held runs from when this turns false."""
    return _server() is not None and _server().is_active_session(session)


def cause_of_run() -> Literal["history", "widget", "link"]:
    """Ask before any widget is drawn: only a widget's click brings the widgets' values along.

    This changes nothing in Streamlit. Back, a link and a quick second click can all bring the same
    address, and `st.query_params` does not say which of them did.
    """
    if _run().is_history_navigation:
        return "history"
    return "widget" if _run().session_state._state._new_widget_state.states else "link"


def is_fragment_run() -> bool:
    return bool(_run().fragment_ids_this_run)


def fragment_waker(seconds: float) -> Callable[[], None]:
    """Call in a fragment. Any thread may call the result, to have the browser run it again.

    It starts the timer behind `run_every`, which goes off every `seconds` until a full run.

    Speed: with `run_every` itself, each phone would ask all the time. An idle run takes 1.6 ms, so
    200 phones that asked every two seconds would take a sixth of the one interpreter.
    """
    session, message = session_id(), ForwardMsg()
    message.auto_rerun.interval = seconds
    message.auto_rerun.fragment_id = ThreadState.get().fragment_id or ""

    def wake() -> None:
        found = _server() and _server()._session_mgr.get_active_session_info(session)
        if found and found.session.has_fragment(message.auto_rerun.fragment_id):
            visitor = found.session
            visitor._call_soon_on_event_loop(lambda: visitor._enqueue_forward_msg(message))

    return wake
