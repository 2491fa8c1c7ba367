"""The corpus that this visitor is working on. Their own is held for their browser tab alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import streamlit as st

from core.cases import DEFAULT, BuiltInCase, Case, all_cases
from core.cases.sources import data_folder
from core.corpus import Corpus
from core.corpus.size import megabytes_held
from core.errors import NoTextError
from core.runtime.progress import Progress, silent
from ui.components.widgets import plain, stop_on_error
from ui.shell import author_settings, settings, tab
from ui.shell.cache import forget_own_results, make_room

OWN_TEXTS_FLAG = "own"
"""In a link, says that it is about the visitor's texts, which don't travel with it."""

_OWN, _CASE = "corpus:own", "case"
_ABOUT_THE_ROOM = ("present", "guess", "room")


def own_corpus() -> Corpus | None:
    """The visitor's texts, even while they look at a case."""
    return tab.state().get(_OWN)


def using_own() -> bool:
    return own_corpus() is not None and settings.read_flag(OWN_TEXTS_FLAG)


def case() -> Case:
    """The one that the link names, which is in use unless the visitor's own texts are."""
    return all_cases().get(settings.read_text(_CASE).lower(), all_cases()[DEFAULT])


def _last_settings() -> dict[Case | None, Mapping[str, Sequence[str]]]:
    """For each case, and under None for the visitor's texts."""
    return tab.state().setdefault("corpus:last settings", {None: {}})


def remember_settings() -> None:
    _last_settings()[None if settings.read_flag(OWN_TEXTS_FLAG) else case()] = settings.everything()


def own_settings() -> Mapping[str, Sequence[str]]:
    """Those made for the visitor's texts, even while they look at a case."""
    return _last_settings()[None]


def _about_the_texts(values: Mapping[str, Sequence[str]]) -> dict[str, Sequence[str]]:
    others = (*_ABOUT_THE_ROOM, OWN_TEXTS_FLAG, _CASE)
    return {key: value for key, value in values.items() if key not in others}


def corpus() -> Corpus:
    """The current corpus. A case comes without its text: see `corpus_with_text`."""
    return tab.state()[_OWN] if using_own() else case().counts


def has_text() -> bool:
    """Whether the current corpus has its running text, or can fetch it."""
    return corpus().has_text if using_own() else case().has_text


def use(own: Corpus | None, saved_settings: Mapping[str, Sequence[str]] | None = None) -> None:
    """Make `own` current, or with None drop the visitor's texts.

    An edit keeps the settings, and so does loading the texts that a link was made on.
    """
    before = own_corpus()
    remember_settings()
    if own is None:
        kept = {}
    elif before is None:
        is_awaited = settings.read_flag(OWN_TEXTS_FLAG) and _about_the_texts(own_settings())
        kept = dict(own_settings() if is_awaited else saved_settings or {})
    elif saved_settings is not None:
        kept = dict(saved_settings)
    else:
        kept = author_settings.carried_over(own_settings(), before, own)
    _last_settings()[None] = kept
    tab.state()[_OWN] = own
    tab.current().megabytes = megabytes_held(own.documents) if own else 0
    forget_own_results()
    switch(to_own=own is not None)


def forget() -> None:
    """Drop the visitor's texts and all that was made from them."""
    use(None)
    tab.state().clear()
    tab.accept_the_loss()


def settings_for(target: Case | None) -> dict[str, Sequence[str]]:
    """The link to a case, or with None to the visitor's texts, as it was last left."""
    room = {key: value for key, value in settings.everything().items() if key in _ABOUT_THE_ROOM}
    kept = _about_the_texts(_last_settings().get(target, {})) | room
    if target is None:
        return kept | {OWN_TEXTS_FLAG: ["true"]}
    return kept if target.name == DEFAULT else {_CASE: [target.name], **kept}


def switch(to_own: bool) -> None:
    """Go to the first case and back, losing neither the texts nor either's settings."""
    settings.replace_all(settings_for(None if to_own else all_cases()[DEFAULT]))


def case_with_text(progress: Progress = silent) -> Corpus:
    """The copy that the visitor uploaded, or else the case's own. Raises `NoTextError`."""
    if uploaded := tab.state().get(f"corpus:{case().name}"):
        return uploaded
    if megabytes := case().megabytes_to_read:
        make_room(megabytes)
    return case().with_text(progress)


def corpus_with_text(do_without: Callable[[], None] | None = None) -> Corpus:
    """The current corpus with its text. Where there is none, says so and ends the page.

    `do_without` undoes the setting that asked for the text, whose control the page never reaches.
    """
    if using_own():
        with stop_on_error():
            corpus().texts  # noqa: B018 - raises for a corpus of counts
        return corpus()
    bar = st.empty()

    def progress(share: float, message: str) -> None:
        bar.progress(share, message)

    try:
        return case_with_text(progress)
    except NoTextError as error:
        st.warning(f"This page needs the text of {case().title}. {plain(error)}")
    finally:
        bar.empty()
    if do_without:
        st.button("Go on with the word counts", on_click=do_without)
    if isinstance(wanted := case(), BuiltInCase):
        _offer_other_ways(wanted)
    st.stop()


def _offer_other_ways(wanted: BuiltInCase) -> None:
    from ui.components.upload import contents, file_picker  # The Word lab needs no readers.

    st.button("Try again", icon=":material/refresh:")
    if not data_folder():  # With one, `publius fetch` would only fail in the same way.
        st.markdown("For a room with no internet, run `publius fetch` beforehand.")
    file, *others = wanted.source.files
    if others:
        return
    st.markdown(f"Or save [this file]({wanted.source.address}{file.path}), and add it here.")
    if upload := file_picker(f"{wanted.title} as plain text", "case:text", 5, type="txt"):
        with stop_on_error():
            read = wanted.read([content for _, content in contents([upload])])
        tab.state()[f"corpus:{wanted.name}"] = replace(read, public=False)
        st.rerun()
