import unicodedata
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as some

from core.corpus import Corpus, Document
from core.corpus.counts import Counts
from core.lesson.contest import Contest
from core.lesson.passages import concordance
from core.text.tokens import count_words, is_word, token_spans, tokenize

AWKWARD = "aAbz'’`- .,_\n\t09éßİΣς我のカー्किاَ\u00ad\u0301\u200d\u00a0…😀"


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Don't stop--it's 1787!", "don't stop - - it's 1787 !"),
        ("'Tis the dogs' _own_", "' tis the dogs ' _ own _"),
        ("Ἐν ἀρχῇ ΛΟΓΟΣ.", "ἐν ἀρχῇ λογος ."),
        ("Ещё Один день", "ещё один день"),
        ("كَتَبَ الـــولد؟", "كَتَبَ الولد ؟"),
        ("मैं किताब पढ़ता हूँ।", "मैं किताब पढ़ता हूँ ।"),
        ("我用Python写。", "我 用 python 写 。"),
        ("コーヒーが好き", "コ ー ヒ ー が 好 き"),
        ("나는 학생이다", "나는 학생이다"),
        ("ﬁne co\u00adoperation ❤\ufe0f", "fine cooperation ❤"),
        ("Go: https://t.co/Zq9  #BigWin #Ann2016", "go : [link] #bigwin #ann2016"),
        (".@Ann_Lee's post (www.a.org/b?c=1&d=2), too.", ". @ann_lee's post ( [link] ) , too ."),
        ("See http://a.org/wiki/Oz_(land). pic.a.com/x7!", "see [link] . [link] !"),
        ("#Año#ёлкаhttps://a.org 请看https://a.cn/x然后", "#año #ёлка [link] 请 看 [link] 然 后"),
        ("#1 in C# and/or 3/4 @ ann@a.org", "# 1 in c # and / or 3 / 4 @ ann @ a . org"),
    ],
)
def test_each_script_is_split_into_its_words(text, tokens):
    assert tokenize(text) == tokens.split()
    assert [token for token, _, _ in token_spans(text)] == tokens.split()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Café naïve が", unicodedata.normalize("NFD", "Café naïve が")),
        ("“It’s” donʼt don´t", "\"It's\" don't don't"),
        ("我们今天去学校。", "我们 今天 去 学校 。"),
        ("ガス", "ｶﾞｽ"),
    ],
)
def test_ways_of_typing_one_text_give_one_list(one, other):
    assert tokenize(one) == tokenize(other)


def test_spans_point_into_the_text_as_typed():
    text = "Cafe\u0301, it’s"
    assert [text[start:end] for _, start, end in token_spans(text)] == ["Cafe\u0301", ",", "it’s"]


def counted(texts):
    table = Counts.from_texts(texts)
    return [+Counter(dict(zip(table.tokens, row, strict=True))) for row in table.matrix.toarray()]


WEB_PIECES = ["http://", "www.", "t.co/", "[link]", "'s", "…", *"#@&_a1é我. \n()"]
WEB_TEXTS = some.lists(some.sampled_from(WEB_PIECES)).map("".join)


@given(some.lists(some.text(AWKWARD) | some.text("ab' `.1") | some.text() | WEB_TEXTS, max_size=4))
def test_the_fast_counts_agree_with_the_list(texts):
    tokens = list(map(tokenize, texts))
    assert counted(texts) == list(map(Counter, tokens))
    assert list(map(count_words, texts)) == [sum(map(is_word, each)) for each in tokens]


def test_texts_in_several_batches_are_counted_as_if_alone(monkeypatch):
    monkeypatch.setattr("core.text.tally._CHARACTERS_A_BATCH", 50)
    texts = [f" It's o'a'clock, {AWKWARD[n:]} said\x1cshe. " * n for n in range(9)]
    assert counted(texts) == [Counter(tokenize(text)) for text in texts]


def test_every_style_of_quotation_mark_is_one_token():
    assert {tuple(tokenize(f"{a}so{b}")) for a, b in ("“”", "„“", "«»", "»«", "「」")} == {
        ('"', "so", '"')
    }


def test_the_lesson_finds_each_link_in_its_sentence():
    corpus = Corpus(
        (Document("a", "Ann", "Read https://a.org/x, then t.co/Y7."), Document("b", "Bob", "No."))
    )
    lines = concordance(Contest(corpus, "Ann", "Bob"), "[link]")
    assert list(lines["Word"]) == ["https://a.org/x", "t.co/Y7"]
