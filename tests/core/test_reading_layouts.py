"""Which layouts load at once, which are asked about, and what repeated options do."""

import pytest

from core.corpus.study import Study
from core.errors import PubliusError
from core.reading import AmbiguousError, read_files


def files_named(names):
    return [(f"{name}.txt", f"The words of {name}".encode()) for name in names.split("|")]


@pytest.mark.parametrize(
    ("names", "authors"),
    [
        ("Capote_Blood_1966|Capote_Harp_1951|Lee_Mockingbird_1960", "Capote|Lee"),
        ("Capote_Blood_1966|Lee_Mockingbird_1960|Welty_Wedding_1946", "Capote|Lee|Welty"),
        (
            "Shakespeare_the-tempest|Shakespeare_the-winters-tale|Shakespeare_hamlet"
            "|Jonson_the-alchemist|Jonson_the-fox|Marlowe_the-jew-of-malta",
            "Jonson|Marlowe|Shakespeare",
        ),
        (
            "Fontane,-Theodor_Effi Briest|Fontane,-Theodor_Der Stechlin|Storm,-Theodor_Immensee"
            "|Storm,-Theodor_Der Schimmelreiter|Mann,-Thomas_Der Tod|Mann,-Heinrich_Der Untertan",
            "Fontane,-Theodor|Mann,-Heinrich|Mann,-Thomas|Storm,-Theodor",
        ),
        (
            "Doyle_The_Hound|Doyle_The_Sign_of_Four|Doyle_A_Study"
            "|Wells_The_Time_Machine|Wells_The_War|Wells_A_Modern_Utopia",
            "Doyle|Wells",
        ),
        ("Austen_Lady_Susan|Austen_Emma|Eliot_Adam_Bede|Eliot_Silas_Marner", "Austen|Eliot"),
        (
            "Gray_Poems|Pope_Poems|Pope_Dunciad|Gray_Elegy|Swift_Tale|Swift_Travels",
            "Gray|Pope|Swift",
        ),
        ("Jo_Lee_Rain|Jo_Lee_Snow|Bo_Kim_Hail|Bo_Kim_Wind", "Bo Kim|Jo Lee"),
        ("de_Vere_a|de_Vere_b|de_Lune_a|de_Lune_b|Kim_a|Kim_b", "Kim|de Lune|de Vere"),
        ("Anne_Bronte/a|Anne_Bronte/b|Emily_Bronte/c|Mary_Evans/d|Mary_Evans/e", None),
        ("Austen/Emma_1815|Austen/Pride_1813|Eliot/Mill_1860|Eliot/Romola_1863", "Austen|Eliot"),
        ("Ann_a|Ann_b|Bob_c|Bob_d|old/1|new/2|3|4|5|6", "Ann|Bob"),
        ("Ann/essay1|Ann/essay2|Bob/essay1|Bob/essay2", "Ann|Bob"),
        ("1850/Kim_b|1850/Lee_a|1851/Kim_d|1851/Lee_c", "Kim|Lee"),
        ("ENG1840_Lee|ENG1841_Lee|ENG1842_Kim|ENG1843_Kim", "Kim|Lee"),
        (
            "Essay one - Jo Lee|Essay one - Bo Kim|Essay two - Jo Lee|Essay two - Bo Kim",
            "Bo Kim|Jo Lee",
        ),
        ("Jo Lee_101_submission_/essay|Bo Kim_102_submission_/essay", "Bo Kim|Jo Lee"),
    ],
)
def test_the_one_sensible_reading_loads_with_a_note(names, authors):
    reading = read_files(files_named(names))
    folders = sorted({name.partition("/")[0] for name in names.split("|")})
    assert list(reading.corpus.authors) == (authors.split("|") if authors else folders)
    assert reading.notes[0].startswith("Authors come from")


@pytest.mark.parametrize(
    ("names", "offered"),
    [
        ("odes/Kim_Feast|odes/Lee_Fair|epics/Kim_Flood|epics/Lee_Storm", "folder|{author}_{}"),
        ("Draft_Ann|Draft_Bob|Final_Ann|Final_Bob", "{author}_{}|{:longest}_{author}"),
        ("101/Draft_a|101/Final_b|102/Draft_c|102/Final_d", "{author}_{}|folder"),
        (
            "Bronte_Anne_Agnes|Bronte_Emily_Heights|Eliot_George_Mill",
            "{author}_{}|{author}_{author}_{}",
        ),
        (
            "Bronte_Anne_Agnes|Bronte_Emily_Heights|Eliot_George_Mill|Eliot_George_Romola"
            "|Austen_Jane_Emma|Austen_Jane_Lady_Susan",
            "{author}_{}|{author}_{author}_{}",
        ),
        (
            "pupil_1_a|pupil_1_b|pupil_2_a|pupil_2_b|tutor_1_a|tutor_1_b",
            "{author}_{}|{author}_{author}_{}",
        ),
        ("Emma - Austen|Romola - Eliot", "{author} - {}|{:longest} - {author}"),
        ("Jo Lee on rain|Jo Lee at sea|Bo Kim in town|Bo Kim by night", "{author} {author} {}"),
        ("Homework_Ann|Homework_Bob", "{author}_{}|{:longest}_{author}"),
    ],
)
def test_only_real_rivals_are_offered_and_the_best_comes_first(names, offered):
    with pytest.raises(AmbiguousError) as raised:
        read_files(files_named(names))
    rules = [answer.values[0] for answer in raised.value.question.answers]
    assert rules == [*offered.split("|"), "none"]


def test_a_second_pattern_labels_the_files_that_the_first_does_not_fit():
    reading = read_files(files_named("Ann_a|b - Bob"), authors=["{author}_{}", "{} - {author}"])
    assert reading.corpus.labels.tolist() == ["Ann", "Bob"]


QUIZ = b"""Last,First,Question,Answer 1,Answer 2
Lee,Ann,Why?,By the ferry.,At the quay.
Kim,Ann,Why?,,On the hill.
"""
COLUMNS = {"text_column": ["Answer 1", "answer 2"], "authors": ["First", "Last"]}


def test_repeated_columns_are_joined_in_the_order_given():
    reading = read_files([("quiz.csv", QUIZ)], **COLUMNS)
    assert [(each.author, each.text) for each in reading.corpus] == [
        ("Ann Lee", "By the ferry.\n\nAt the quay."),
        ("Ann Kim", "On the hill."),
    ]


def test_a_later_table_is_joined_in_the_same_way():
    first = read_files([("quiz.csv", QUIZ)], **COLUMNS)
    later = b"Last,First,Answer 1,Answer 2\nRoy,Ann,One day.,Two days.\n"
    added = read_files([("b.csv", later)], onto=Study(first.corpus, choices=first.choices)).corpus
    assert (added[2].author, added[2].text) == ("Ann Roy", "One day.\n\nTwo days.")


def test_a_list_of_files_can_give_a_name_in_two_columns():
    files = [*files_named("a|b"), ("list.csv", b"file,First,Last\na,Ann,Lee\nb,Ann,Kim")]
    corpus = read_files(files, authors=["First", "Last"]).corpus
    assert corpus.labels.tolist() == ["Ann Lee", "Ann Kim"]


def test_half_a_name_is_never_taken_for_the_whole():
    with pytest.raises(PubliusError, match='fits "Lats" as authors'):
        read_files([("q.csv", QUIZ)], text_column="Answer 2", authors=["First", "Lats"])


def test_a_text_column_that_may_be_meant_for_another_input_is_named():
    reading = read_files([("q.csv", QUIZ)], text_column=["Answer 2", "Essay"], authors="Last")
    assert any("Not used" in note and "Essay" in note for note in reading.notes)
