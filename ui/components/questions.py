"""The questions that the current texts can answer, and the pages that they can't support."""

import streamlit as st

from core.questions import Offer, offers, unsupported
from ui.components.widgets import UNSUPPORTED, link, script_of
from ui.shell import session
from ui.shell.cache import cached


def _offers() -> list[Offer]:
    return cached(offers, session.corpus(), session.has_text())


def note_unsupported() -> dict[str, str]:
    """The scripts that the texts can't support, with what each needs. `link` then skips them."""
    needs = {script_of(page): need for page, need in unsupported(_offers()).items()}
    st.session_state[UNSUPPORTED] = needs
    return needs


def start_from_the_question() -> None:
    """A link for each question that can be answered, and what the others would need."""
    note_unsupported()  # The texts may have been changed since the frame was drawn.
    listed = [offer for offer in _offers() if not offer.is_detail]
    # A page with two questions must not open on the one that was last asked.
    afresh = dict.fromkeys(key for offer in listed for key in offer.settings)
    with st.container(gap="xsmall", key="questions"):
        st.markdown("**What do you want to know?**")
        with st.container(horizontal=True, gap="xsmall"):
            for offer in listed:
                if not offer.needs:
                    changes = {**afresh, **offer.settings}
                    link(script_of(offer.page), offer.ask, ":material/arrow_forward:", **changes)
        by_need: dict[str, list[str]] = {}
        for offer in listed:
            if offer.needs:
                by_need.setdefault(" and ".join(offer.needs), []).append(f"“{offer.ask}”")
        lines = [
            f"{' and '.join(asks)} {'needs' if len(asks) == 1 else 'need'} {need}."
            for need, asks in by_need.items()
        ]
        if lines:
            st.caption("  \n".join(lines))
