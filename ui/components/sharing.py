"""What a teacher is told about their own texts while a class can read them."""

import streamlit as st

from core.classroom.host import Host
from core.report.wording import counted
from ui.shell import hosting, session

WARNING = (
    "The class will run on your texts, so **anyone who has its code can read them**, with their "
    "names and authors. Nobody else can. The class loses a text when you leave it out, and all of "
    "them when you stop sharing or end the class."
)


def would_share_more(host: Host) -> bool:
    """Whether the corpus in view has texts that the teacher has not agreed to share."""
    shared = host.room.texts.get(None)
    return session.using_own() and not (shared and shared.holds_all_of(session.corpus()))


def _shared() -> int:
    host = hosting.current()
    shared = host.room.texts.get(None) if host else None
    return len(shared.source) if shared else 0


def who_sees_them() -> str:
    """Ends a sentence on where the visitor's texts are kept."""
    if _shared():
        return "and for your class: anyone who has its code can read those that you have shared"
    return "alone: no other visitor sees them"


def forget_warning() -> str:
    if not _shared():
        return ""
    return (
        "**Your class loses these texts too**, which ends any competition on them. The class goes "
        "on, and keeps its votes and entries."
    )


def notice(host: Host) -> None:
    """How many are shared, and the way to take them back."""
    if not (count := _shared()):
        return
    label = f"{counted(count, 'text')} shared"
    with st.popover(label, type="tertiary", icon=":material/visibility:", size="small"):
        st.markdown(
            f"Anyone who has the class's code can read {count:,} of your texts. Stopping ends any "
            "competition on them. The class keeps its votes and entries."
        )
        st.button("Stop sharing", on_click=host.keep_shared_only, args=(None,))
