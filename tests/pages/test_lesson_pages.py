import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qs

import numpy as np
import pytest
from bs4 import BeautifulSoup
from scipy import sparse

from core.cases import get_case
from core.charts.base import color_scale
from core.cli import main
from core.corpus import Corpus, Document
from core.corpus.counts import Counts
from core.lesson.plan import read_lesson
from core.text.tokens import is_word
from ui.shell.frame import SECTIONS

LESSON = [script for script, _ in SECTIONS["Lesson"].values()]
LAB_VIEWS = ["texts", "drop", "search", "luck", "pins"]
MARKUP = "<img src=x> *Nib* [a](b) :smile:"


def made_up(texts_each, authors=("Quill", "Vellum"), unknown=2):
    random = np.random.default_rng(1)
    words = ["the", "of", "and", "upon", "on", "while", "tea", "rain", "ink", "door", "."]

    def text(style):
        return " ".join(random.choice(words, 400, p=np.roll([0.3, 0.16, *[0.06] * 9], style)))

    documents = [
        Document(f"{author} {n}", author, text(style))
        for style, author in enumerate(authors)
        for n in range(texts_each)
    ]
    return Corpus((*documents, *(Document(f"lost {n}", None, text(1)) for n in range(unknown))))


def as_frequencies(corpus):
    shares = corpus.counts.matrix.toarray() / corpus.counts.token_totals[:, None]
    table = Counts(sparse.csr_array(100 * shares), corpus.counts.tokens, relative=True)
    return Corpus(tuple(Document(each.id, each.author) for each in corpus.documents), table=table)


CORPORA = {
    "ordinary": made_up(6),
    "one text each": made_up(1),
    "two texts each, none unknown": made_up(2, unknown=0),
    "one author": made_up(3, ["Quill"]),
    "many authors and texts": made_up(60, [MARKUP, "Vellum", "X", "Y", "Z"], unknown=30),
    "frequencies": as_frequencies(made_up(4)),
    "hardly any words": Corpus(
        (Document("a", "Quill", "so"), Document("b", "Vellum", "?"), Document("c", None, ""))
    ),
}


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()


def drawn(app, selector):
    """What matches in the tiles, the words to try and the leaderboard."""
    parts = (each.proto for each in app.get("bidi_component"))
    data = [json.loads(part.json or part.mixed.json or "{}") for part in parts]
    return BeautifulSoup("".join(each.get("html", "") for each in data), "lxml").select(selector)


def leaderboard(app):
    """Each row as its words and its held-out score."""
    return [(row.b.text, int(row.select_one(".decides").text)) for row in drawn(app, "tbody tr")]


def test_the_word_lab_opens_with_results(open_page, words_on):
    app = open_page()
    assert " ".join(app.multiselect[0].value) == (
        "against within inhabitants whilst powers upon while"
    )
    assert [metric.value for metric in app.metric] == ["100%", "100%", "78%"]
    assert "The Federalist Papers are 85 essays" in words_on(app)
    assert "These words give all 12 disputed papers to Madison." in words_on(app)
    assert "Word rates differs: Madison 11, Hamilton 1" in words_on(app)
    assert [tile.text[-7:] for tile in drawn(app, ".tiles button")] == ["Madison"] * 12


def test_the_page_shows_how_the_last_change_moved_it(open_page, words_on):
    app = open_page()
    assert not any(metric.delta for metric in app.metric)
    app.multiselect[0].set_value(["although,composing,involves,confederation,upon"]).run()
    for _ in range(2):
        assert [metric.delta for metric in app.metric][::2] == ["-3", ""]
        assert len(drawn(app, ".moved")) == 7
        assert "give 5 of 12 disputed papers to Madison" in words_on(app.run())


def test_the_word_lab_loads_no_heavy_library():
    check = (
        "import sys; from streamlit.testing.v1 import AppTest;"
        "assert AppTest.from_file('app.py', default_timeout=120).run().metric;"
        "assert not {'nltk', 'sklearn', 'scipy.stats'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", check], cwd=Path(__file__).parents[2], check=True)


def test_choosing_words_changes_the_figures_and_the_link(open_page, words_on):
    app = open_page()
    app.multiselect[0].set_value(["by", "to", "there", "upon"]).run()
    assert app.query_params["words"] == ["by", "to", "there", "upon"]
    assert "these words don't separate the authors" in words_on(app)
    assert {tile.text[-1] for tile in drawn(app, ".tiles button")} == {"—"}
    assert "Word rates differs: Madison 12, Hamilton 0" in words_on(app)


def test_no_words_and_unknown_words_get_a_sentence(open_page, words_on):
    assert "Choose at least one word" in words_on(open_page(words=""))
    app = open_page(words=["Upon,on", "zzzz"])
    assert app.multiselect[0].value == ["upon", "on"]
    assert "no text has them: zzzz" in words_on(app)


def test_long_lists_draw_few_chips(open_page, contest):
    assert open_page(words="[vocabulary]").multiselect[0].value == ["[vocabulary]"]
    assert len(open_page(words=contest.tokens[:900]).multiselect[0].value) == 100


def test_words_from_the_search_keep_their_honest_figure(open_page):
    app = open_page(show="search")
    held_out = app.dataframe[0].value["Held-out"].iloc[-1]
    press(app, "Use these words")
    assert app.metric[1].value == f"{held_out / 65:.0%}" != "100%"


@pytest.mark.parametrize("by", ["zeta", "significance"])
def test_words_sent_from_a_ranking_are_chosen_again_in_each_fold(open_page, words_on, by):
    links = open_page("pages/favorite_words.py", rank=by).get("page_link")
    link = next(each.proto for each in links if each.proto.label.startswith("Send"))
    assert "chooses its own words" in words_on(open_page(**parse_qs(link.query_string)))


def test_edited_words_remember_their_procedure_until_none_of_its_words_is_left(open_page, words_on):
    app = open_page(words="upon,on,confederation,kind", found_by="search:naive-bayes")
    assert "chooses its own" in words_on(app.multiselect[0].set_value(["upon"]).run())
    app.multiselect[0].set_value([]).run()
    assert "chooses its own" not in words_on(app.multiselect[0].set_value(["upon"]).run())


def test_a_pin_scores_the_same_however_its_words_were_entered(open_page):
    app = open_page(show="search")
    press(app, "Use these words")
    next(each for each in app.segmented_control if each.label == "View").set_value("pins").run()
    press(app, "Pin these words")
    typed = open_page(show="pins", pin=["kind on UPON confederation", "on upon kind confederation"])
    assert leaderboard(app) == leaderboard(typed) == [("confederation, kind, on, upon", 65)]
    assert "Held-out is 62 if the words are chosen again" in drawn(app, "tbody")[0].text
    assert drawn(app, "caption")[0].text.startswith("Naive Bayes")


def test_adding_a_rule_leaves_the_last_leaf_alone(open_page):
    app = open_page("pages/rate_thresholds.py")
    assert (
        app.selectbox(key="rule:3").set_value("on").run().selectbox(key="otherwise").value
        == "Madison"
    )


def test_authors_shown_together_never_share_a_color():
    corpus = made_up(1, authors=[f"Writer {number:02}" for number in range(20)])
    shown = corpus.authors_by_size[::8] + corpus.authors_by_size[1:6]
    colors = color_scale(corpus, shown).range
    assert len(set(colors)) == 8
    assert colors[:2] == color_scale(corpus, shown[:2]).range


def test_typed_words_are_not_taken_for_a_search(open_page, words_on):
    assert "chooses its own words" not in words_on(open_page(words="upon,on,confederation,kind"))


def test_pins_rank_by_held_out_score_then_by_fewest_words(open_page):
    app = open_page(show="pins", pin=["upon", "[favorites]", "against while whilst upon on"])
    press(app, "Pin these words")
    assert [row.select("td")[2].text for row in drawn(app, "tbody tr")] == ["7", "73", "5", "1"]


def test_rules_can_be_swapped_added_and_removed(open_page):
    app = open_page("pages/rate_thresholds.py")
    app.button(key="remove:0").click().run()
    for label, word in (("Rule 1", "on"), ("Add a rule", "there")):
        next(box for box in app.selectbox if box.label == label).set_value(word).run()
    assert app.query_params["rules"] == ["on", "upon", "there"]
    before = app.metric[0].value
    app.slider(key="at.on").set_value(0.0).run()
    assert app.metric[0].value == "23%" != before


@pytest.mark.parametrize("script", [each for each in LESSON if "forge" not in each])
def test_guess_first_hides_the_disputed_papers(open_page, words_on, script):
    app = open_page(script, guess="true", text="No. 55")
    page = words_on(app)
    assert not any(spoiler in page for spoiler in ("Madison 12", "Madison 11", "12–0", "toward"))
    assert not any("Madison" in str(tile) for tile in drawn(app, ".tiles button"))
    assert not any("Disputed" in name for table in app.dataframe for name in table.value.columns)


def test_offline_the_reader_asks_for_the_file(open_page, words_on, monkeypatch, tmp_path, data):
    content = data("federalist/pg1404.txt").read_bytes()
    monkeypatch.setenv("PUBLIUS_DATA", str(tmp_path))
    get_case().release_text()
    app = open_page("pages/read_a_text.py")
    assert "pg1404.txt" in words_on(app)
    app.file_uploader[0].set_value(("papers.txt", content, "text/plain")).run()
    assert "toward Madison" in words_on(app)


@pytest.mark.parametrize("name", CORPORA)
def test_every_lesson_page_takes_a_users_corpus(open_page, words_on, name):
    views = [(script, {}) for script in LESSON[1:]]
    views += [("app.py", {"show": show, "text": "lost 0"}) for show in LAB_VIEWS]
    views += [("pages/read_a_text.py", {"view": "concordance"}), (LESSON[1], {"unit": "word"})]
    for script, settings in views:
        page = words_on(open_page(script, CORPORA[name], **settings))
        assert page
        assert "Hamilton" not in page


def test_starting_words_come_from_the_users_texts(open_page, words_on):
    app = open_page(corpus=CORPORA["ordinary"])
    assert {"the", "and"} <= set(app.multiselect[0].value)
    assert "Vellum 2, Quill 0" in words_on(app)
    app.multiselect[0].set_value(["ink"]).run()
    press(app, "Back to the Federalist")
    assert "Madison 12, Hamilton 0" in words_on(app)
    press(app, "Back to your texts")
    assert app.multiselect[0].value == ["ink"]


def test_a_link_made_on_private_texts_says_so(open_page, words_on):
    assert "don't travel with it" in words_on(open_page(own="true"))


def test_the_teaching_guides_answers_are_what_the_pages_say(open_page, words_on, lesson_plan, data):
    data("federalist/pg1404.txt")
    assert sum(len(answers) for *_, answers in lesson_plan) > 20
    for path, settings, answers in lesson_plan:
        page = words_on(open_page(f"pages/{path}.py" if path else "app.py", **settings))
        for answer in answers:
            assert answer in page, (path, settings)


def lines_of(app):
    return {slider.label: slider.value for slider in app.slider}


def test_deleting_a_rule_moves_no_other_line(open_page):
    app = open_page("pages/rate_thresholds.py", rules="there,on,by,to")
    before = lines_of(app)
    app.button(key="remove:0").click().run()
    assert list(lines_of(app).items()) == list(before.items())[1:]


def test_choosing_another_rules_word_swaps_the_two(open_page):
    app = open_page("pages/rate_thresholds.py", rules="there,on,by")
    before = lines_of(app)
    next(box for box in app.selectbox if box.label == "Rule 1").set_value("by").run()
    assert app.query_params["rules"] == ["by", "on", "there"]
    assert lines_of(app) == before


def test_a_dragged_line_has_no_held_out_figure(open_page):
    assert open_page("pages/rate_thresholds.py").metric[1].value == "97%"
    assert open_page("pages/rate_thresholds.py", **{"at.upon": "5"}).metric[1].value == "—"


def test_the_reader_needs_no_words(open_page, words_on, data):
    data("federalist/pg1404.txt")
    in_context = open_page("pages/read_a_text.py", words="", view="concordance", word="whilst")
    assert "Madison: 12 uses" in words_on(in_context)
    whole = open_page("pages/read_a_text.py", words="", text="No. 63")
    assert any("The Senate Continued" in each.proto.body for each in whole.get("html"))


@pytest.mark.parametrize("by", ["ratio", "zeta", "significance"])
@pytest.mark.parametrize("marks", ["false", "true"])
def test_favorite_words_says_what_it_draws_and_sends_it(open_page, words_on, by, marks):
    app = open_page("pages/favorite_words.py", rank=by, marks=marks, cutoff="2", bars="20")
    ranked, drawn = (table.value for table in app.dataframe)
    assert ranked["Word"].map(is_word).all() == (marks == "false")
    solid = (ranked.set_index("Word")["q"][drawn["Word"]] < 0.05).sum()
    assert f"strongest {len(drawn)}, with {solid} solid bar" in words_on(app)
    link = next(each.proto for each in app.get("page_link") if each.proto.label.startswith("Send"))
    sent = open_page(**parse_qs(link.query_string))
    assert f"These {link.label.split()[1]} words were first chosen" in words_on(sent)


def test_the_teaching_guides_tables_are_the_cases_own(capsys):
    main(["plan"])
    guide = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
    assert all(table in guide for table in capsys.readouterr().out.strip().split("\n\n"))


@pytest.mark.parametrize("corpus", [None, CORPORA["ordinary"]], ids=["case", "own texts"])
def test_next_leads_through_every_step_with_its_question(open_page, words_on, corpus, data):
    data("federalist/pg1404.txt")
    app = open_page(corpus=corpus, words="the", smoothing="9")
    for step in (read_lesson() if corpus else get_case().lesson).steps:
        links = (each.proto for each in app.get("page_link"))
        link = next(each for each in links if each.label in ("Start the lesson", "Next"))
        settings = parse_qs(link.query_string, keep_blank_values=True)
        assert "smoothing" not in settings
        app = open_page(f"pages/{link.page}.py" if link.page else "app.py", corpus, **settings)
        assert step.ask in words_on(app)
        if settings["step"] == ["1"] and not corpus:
            assert not app.multiselect
            assert not re.search("upon|whilst", words_on(app), re.IGNORECASE)
    assert "Finish" in [each.proto.label for each in app.get("page_link")]


def test_a_forger_can_cross_the_line(open_page, words_on):
    app = open_page("pages/forge.py")
    assert "does not detect AI text" in words_on(app)
    forged = app.text_area[0].value.replace("upon", "on").replace("While", "Whilst")
    assert "toward Madison" in words_on(app.text_area[0].set_value(f"{forged} {MARKUP}").run())
    assert not any("<img" in each.proto.body for each in app.get("html"))
    assert not app.query_params
    assert "No evidence" in words_on(app.text_area[0].set_value("").run())
