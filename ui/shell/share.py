"""Share this view: the link, and a QR code to scan from the seats."""

import ipaddress
from functools import lru_cache
from urllib.parse import urlencode, urlsplit

import streamlit as st

from ui.shell import hosting, session, settings

# Longer links make a code too fine to scan from across a room.
_LONGEST_SCANNABLE = 900


def only_works_here(url: str) -> bool:
    host = urlsplit(url).hostname or "localhost"
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def show_qr_code(url: str, alt: str) -> None:
    """Or why a phone could not use one."""
    if only_works_here(url):
        st.info(
            "This link works only on this computer. To serve the room, stop Publius and start "
            "it with `make classroom` (or `publius --server.address 0.0.0.0`). Open the "
            "**Network URL** that it prints, and share from there. Students must be on the "
            "same network."
        )
    elif len(url) > _LONGEST_SCANNABLE:
        st.info("This link is too long for a QR code. Choose fewer words, or copy it.")
    else:
        st.image(_qr_code(url), width="stretch", alt=alt)


@lru_cache(maxsize=64)
def _qr_code(url: str) -> str:
    import segno

    return segno.make(url, error="l", micro=False).png_data_uri(scale=10)


@st.dialog("Share this view")
def share_dialog() -> None:
    # Students hold phones, where presenter mode's type would not fit.
    kept = {key: value for key, value in settings.everything().items() if key != "present"}
    url = f"{st.context.url or ''}?{urlencode(kept, doseq=True)}".rstrip("?")
    if "room" in kept and hosting.current():
        st.warning("Whoever opens this link joins your class, as a student.")
    elif session.using_own():
        st.warning("Your texts don't travel with this link. It holds only the settings.")
    show_qr_code(url, "QR code of the link to this view")
    st.code(url, language=None, wrap_lines=True)
