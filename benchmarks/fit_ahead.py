"""Write core/data/seven-models.npz. Run it after a change to a lesson's word sets or the models.

python -m benchmarks.fit_ahead
"""

from collections.abc import Iterator

from core.cases import built_in_cases, lesson_for
from core.lesson import fitted_ahead
from core.lesson.choosers import Favorites, Selection, Suggested
from core.lesson.contest import Contest


def word_sets() -> Iterator[tuple[Contest, Selection]]:
    """The starting words and every preset, for the two authors that each case opens with."""
    for case in built_in_cases().values():
        if not case.rivals:
            continue
        contest = Contest(case.counts, *case.counts.authors_by_size[:2])
        lesson = lesson_for(contest)
        fixed = [lesson.words, *(each.words for each in lesson.word_sets), contest.vocabulary]
        for words in dict.fromkeys(filter(None, fixed)):
            yield contest, Selection(tuple(words))
        for chooser in (Suggested(), Favorites()):
            yield contest, Selection(chooser=chooser)


if __name__ == "__main__":
    fitted_ahead.write(word_sets())
