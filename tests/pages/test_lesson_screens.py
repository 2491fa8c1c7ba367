"""Each of the lesson's screens makes its point, and shows what its controls say."""

import re
from dataclasses import replace
from urllib.parse import parse_qs

from core.corpus import Corpus
from tests.made_up_habits import NOTICE, corpus_of

READER = "pages/read_a_text.py"


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def choose(app, label, value):
    return next(box for box in app.selectbox if box.label == label).set_value(value).run()


def html_on(app):
    return " ".join(
        each.proto.body for each in app.main.get("html") if "<style>" not in each.proto.body
    )


def test_the_first_guess_names_no_text_and_can_be_checked(open_page):
    corpus = corpus_of({"Ann": 6, "Bo": 6}, 200)
    app = open_page(READER, corpus, view="passage", step="1")
    assert app.subheader[0].value == "Ann or Bo?"
    assert not re.search(r"(Ann|Bo) \d", f"{html_on(app)} {app.query_params}")
    shown = re.search(r'auto">(.*?)</div>', html_on(app))[1].strip("… ")
    (author,) = (each.author for each in corpus if shown in each.text)
    assert press(app, author).subheader[0].value == f"Right: {author} wrote it."
    assert press(app, "Another passage").subheader[0].value == "Ann or Bo?"
    assert shown not in html_on(app)


def test_a_student_alone_sees_the_lucky_set_fall(open_page, words_on):
    app = open_page("pages/compete.py", model="word-rates", seal="3", mine="upon")
    assert app.metric[1].proto.delta_description.endswith("of 43")
    page = words_on(press(press(app, "Enter these words"), "Unseal"))
    before, after = map(int, re.search(r"lucky set fell from (\d+)% to (\d+)%", page).groups())
    assert before - after >= 20
    assert "22 papers are sealed" in words_on(press(app, "Seal others"))


def test_finish_and_exit_lead_back_to_the_view_from_before(open_page):
    app = open_page("pages/favorite_words.py", rank="zeta")
    app.switch_page("pages/forge.py").query_params = {"step": "10", "guess": "true"}
    app.session_state["link"].values = {"step": ["10"], "guess": ["true"]}
    finish = next(each.proto for each in app.run().get("page_link") if each.proto.label == "Finish")
    assert (finish.page, parse_qs(finish.query_string)) == ("favorite_words", {"rank": ["zeta"]})
    assert press(app, "Exit").title[0].value.startswith("Which words give away")
    assert set(app.query_params) == {"rank"}


def test_changing_an_author_keeps_the_words_and_the_model(open_page, words_on):
    for link in ({}, {"words": "upon,on,the"}):
        app = open_page(**link)
        before = app.multiselect[0].value, app.segmented_control[0].value
        choose(app, "Second author", "Jay")
        assert (app.multiselect[0].value, app.segmented_control[0].value) == before
        assert "chosen by looking" not in words_on(app)


def test_suggested_words_follow_the_authors_and_say_so(open_page):
    app = open_page(corpus=corpus_of({"Ann": 6, "Bo": 6, "Cy": 6}, 200))
    assert not app.toast
    assert "chosen again, for Ann and Cy" in choose(app, "Second author", "Cy").toast[0].value


def test_the_reader_marks_the_words_in_the_box(open_page):
    corpus = corpus_of({"Ann": 5, "Bo": 5}, 400)
    for name in corpus.ids[::3]:
        app = open_page(READER, corpus, text=name)
        marked = set(re.findall(r">([a-z]+)</mark>", html_on(app)))
        assert marked == set(app.multiselect[0].value) & set(
            corpus[corpus.ids.index(name)].text.split()
        )


def test_the_lesson_says_how_many_shared_words_went(open_page, words_on):
    texts = corpus_of({"Ann": 6, "Bo": 6}, 100)
    corpus = Corpus(tuple(replace(each, text=f"{each.text} {NOTICE}") for each in texts))
    said = re.search(r"(\d+) words in passages that", words_on(open_page(corpus=corpus)))
    # Twelve notices of twelve words, and any word before them that two texts share by chance.
    assert 144 <= int(said[1]) <= 156


def test_five_books_are_taught_as_parts_and_five_short_texts_are_called_too_few(
    open_page, words_on
):
    books = words_on(open_page(corpus=corpus_of({"Ann": 3, "Bo": 2}, 8_200)))
    assert "cut into 20 parts" in books and "luck" not in books
    notes = words_on(open_page(corpus=corpus_of({"Ann": 3, "Bo": 2}, 1_500)))
    assert "With only 5 known texts, even a perfect score could be luck" in notes


def test_a_draft_stays_with_its_case(open_page):
    app = open_page("pages/forge.py")
    app.text_area[0].set_value("Whilst I wait").run()
    for link, is_there in (({"case": ["oz"]}, False), ({}, True)):
        app.session_state["link"].values = link
        assert (app.run().text_area[0].value == "Whilst I wait") == is_there


def test_your_texts_offers_its_questions_and_says_what_the_others_need(open_page, words_on):
    app = open_page("pages/your_texts.py")
    files = [
        (f"{each.author}_{n}.txt", each.text.encode(), "text/plain")
        for n, each in enumerate(corpus_of({"Ann": 2, "Bob": 2}, 300))
    ]
    app.file_uploader[0].set_value(files).run()
    offered = [each.proto.label for each in app.main.get("page_link")]
    assert "Can a few words tell two authors apart?" in offered
    assert "Who wrote the unknown texts?" not in offered
    assert "“Who wrote the unknown texts?” needs a text with no author." in words_on(app)
    closed = [each.proto.label for each in app.sidebar.get("page_link") if each.proto.disabled]
    assert closed == ["Models"]


def test_a_mistyped_case_is_named(open_page):
    assert "There is no case “ozz”" in open_page(case="ozz").warning[0].value
    assert not open_page(case="OZ").warning
