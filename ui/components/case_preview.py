"""A case before it is saved: what students will see, and who will be able to read what."""

import re
from collections import Counter
from functools import partial

import pandas as pd
import streamlit as st

from core.cases.home_made import HomeMadeCase
from core.corpus import Corpus
from core.reading.case_file import CASE_SUFFIX, CaseFile, save_case
from core.report.wording import counted, listed
from ui.components import casebook
from ui.components.widgets import download_button, plain, show_table

_MOST_SHOWN, _OPENING_LENGTH = 3, 160


def _stem(title: str) -> str:
    """A name that needs no quoting in a link or a command."""
    return "-".join(re.findall(r"\w+", title.lower())) or "case"


def what_students_see(file: CaseFile) -> None:
    case, corpus = HomeMadeCase.of("", file, public=False), file.corpus
    sizes = Counter(corpus.labels)
    authors = dict.fromkeys([*file.rivals, *corpus.authors])
    known = listed([f"{sizes[author]:,} by {author}" for author in authors])
    words = ", ".join(file.words) or "those that the known texts suggest"
    unknown = [document for document in corpus if document.author is None]
    with st.container(border=True, gap="xsmall"):
        st.markdown(f"##### {case.question}", anchors=False)
        st.markdown(casebook.story_of(case))
        st.caption(
            f"Known texts: {plain(known)}. To solve: {counted(len(unknown), 'text')}. "
            f"Starting words: {plain(words)}."
        )
        for document in unknown[-len(file.answers) :][:_MOST_SHOWN]:
            opening = " ".join((document.text or "")[:_OPENING_LENGTH].split())
            more = "…" if len(document.text or "") > _OPENING_LENGTH else ""
            shown = plain(opening + more) if corpus.has_text else ":gray[word counts only]"
            st.markdown(f":small[**{plain(document.name)}** {shown}]")
    outside = sorted(set(file.answers.values()) - set(file.rivals))
    if outside:
        st.warning(
            f"Some hidden texts are by {plain(listed(outside))}. The lesson knows only the two "
            "rivals, so it can't get those right."
        )


def who_can_read_what(file: CaseFile) -> None:
    if file.corpus.has_text:
        texts = "**every text in full**"
    else:
        texts = (
            "**which words each text uses, and how often**, but not their order (a very short "
            "text can still be guessed from its words)"
        )
    st.markdown(
        f"**Who can read what.** Anyone who has the file, or visits a Publius that offers it, can "
        f"read {texts}, the authors' names, and the name, title and date of each text that is "
        "not hidden. They can all press Reveal, so this is no exam. In a public repository, that "
        "means everyone."
    )


def save_button(file: CaseFile) -> None:
    name = f"{_stem(file.title)}{CASE_SUFFIX}"
    save = partial(save_case, file)
    # With a key of its own, a click straight after a change of title still finds the button.
    more = {"key": "download:case", "type": "primary"}
    download_button("Save the case", save, name, "application/octet-stream", **more)
    st.caption(
        "Students can open the file under Your texts. To offer it to all visitors, put it in the "
        f"folder `cases` beside `app.py` and restart. It is then at `?case={_stem(file.title)}`."
    )


def answer_key(corpus: Corpus, renamed: dict[str, str]) -> None:
    """`renamed` has each hidden text's name in the case, by its id in `corpus`."""
    by_id = {document.id: document for document in corpus}
    rows = [
        (new, by_id[old].author, by_id[old].name, by_id[old].date) for old, new in renamed.items()
    ]
    if rows:
        with st.expander("Your answer key"):
            table = pd.DataFrame(rows, columns=["In the case", "Author", "Was", "Date"])
            show_table(table, "answer-key", alt="Each hidden text's author and former name")
            st.caption("The file holds the authors, but not the former names and dates.")
