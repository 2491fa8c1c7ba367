"""Where files can be read in several ways: the question, and the options that answer it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..corpus.labels import author_key
from ..errors import PubliusError, UnreadableError

Option = str | Sequence[str] | None
NONE, FOLDER = "none", "folder"
_OPPOSITES = {"unknown": "candidates", "candidates": "unknown"}
_AND = " + "  # Between the columns that were read together, as later loads are told of them.
_LONGEST_SHOWN = 50


class Answer(NamedTuple):
    """One reading: the `option` and `values` that pick it, in words, and what it gives."""

    option: str
    values: tuple[str, ...]
    description: str
    preview: str = ""


@dataclass(frozen=True)
class Question:
    """A choice that the files leave, with its `answers` best first and the one `taken`, if any.

    `way_out` is for a user whom no answer suits. If `are_columns`, several answers can be given.
    """

    prompt: str
    answers: tuple[Answer, ...]
    taken: Answer | None = None
    way_out: Answer | None = None
    are_columns: bool = False


class AmbiguousError(UnreadableError):
    """Nothing was read, because the user has to pick one of the `question`'s answers."""

    def __init__(self, question: Question) -> None:
        ways = (f"{a.option}={', '.join(a.values)!r} ({a.preview})" for a in question.answers)
        super().__init__(f"{question.prompt} Give {' or '.join(ways)}.")
        self.question = question


def preview(values: Iterable[str | None], most: int = 5) -> str:
    """The commonest values, with how often each occurs."""
    sizes = Counter[str]()
    for value, size in Counter(values).items():
        opening = " ".join((value or "")[:_LONGEST_SHOWN].split()) or "unknown"
        sizes[f"{opening}…" if len(value or "") > _LONGEST_SHOWN else opening] += size
    shown = ", ".join(
        f"{name} ({size:,})" if size > 1 else name for name, size in sizes.most_common(most)
    )
    return f"{shown} and {len(sizes) - most:,} more" if len(sizes) > most else shown


def preview_authors(labels: Sequence[str | None]) -> str:
    """Such as "2 authors: Kim (3), Lee"."""
    authors = len({author_key(label) for label in set(labels) if label})
    noun = "author" if authors == 1 else "authors"
    return f"{authors:,} {noun}: {preview(labels, 4)}"


def columns_in(value: str) -> list[str]:
    """The headings in an earlier choice of several columns."""
    return value.split(_AND)


class Choices:
    """The options `stated` for this load, before those of `earlier` loads."""

    def __init__(
        self,
        stated: Mapping[str, Option],
        earlier: Mapping[str, Sequence[str]],
        needs_authors: bool,
    ) -> None:
        self.stated = {
            option: [given] if isinstance(given, str) else list(given)
            for option, given in stated.items()
            if given
        }
        self.earlier, self.needs_authors = earlier, needs_authors
        self.questions: list[Question] = []
        self._used: set[str] = set()

    def get(self, option: str) -> list[str]:
        revoked = self.stated.get(_OPPOSITES.get(option, ""), ())
        earlier = (value for value in self.earlier.get(option, ()) if value not in revoked)
        return list(dict.fromkeys([*self.stated.get(option, ()), *earlier]))

    def keys(self, option: str) -> set[str]:
        return set(map(author_key, self.get(option)))

    def pick(
        self, prompt: str, answers: Sequence[Answer], obvious: Answer | None, must: bool = True
    ) -> Answer | None:
        """The answer that the options give, whatever their letter case, or else the obvious one."""
        offered = {author_key(answer.values[0]): answer for answer in reversed(answers)}
        picked = (offered.get(author_key(value)) for value in self.get(answers[0].option))
        self.record(Question(prompt, tuple(answers), next(filter(None, picked), obvious)), must)
        return self.questions[-1].taken

    def pick_columns(
        self, prompt: str, answers: Sequence[Answer], obvious: Answer | None, must: bool = True
    ) -> list[Answer]:
        """Every column that is stated, in that order, or else an earlier choice or the obvious one.

        The result is empty if the answer is "none", or is missing where it need not be given.
        """
        option = answers[0].option
        offered = {author_key(answer.values[0]): answer for answer in reversed(answers)}
        stated = [offered[key] for key in self._stated_keys(option) if key in offered]
        columns = [answer for answer in stated if answer.values != (NONE,)]
        ways = [columns or stated]
        for value in self.earlier.get(option, ()):
            for names in ([value], columns_in(value)):
                if all(author_key(name) in offered for name in names):
                    ways.append([offered[author_key(name)] for name in names])
        picked = next(filter(None, ways), [obvious] if obvious else [])

        taken = picked[0] if picked else None
        if len(picked) > 1:
            headings = tuple(answer.values[0] for answer in picked)
            taken = Answer(option, headings, " and ".join(each.description for each in picked))
        way_out = offered.get(NONE)
        self.record(Question(prompt, tuple(answers), taken, way_out, are_columns=True), must)
        return [answer for answer in picked if answer is not way_out]

    def _stated_keys(self, option: str) -> list[str]:
        return list(dict.fromkeys(map(author_key, self.stated.get(option, ()))))

    def record(self, question: Question, must: bool = True) -> None:
        """With no answer to a question that `must` have one, the load stops to ask."""
        if must and not question.taken:
            raise AmbiguousError(question)
        self.questions.append(question)
        for value in question.taken.values if question.taken else ():
            self.mark_used(value)

    def mark_used(self, value: str) -> None:
        self._used.add(author_key(value))

    def unused(self) -> list[str]:
        """The stated values that fit nothing here, and may be meant for a command's other input.

        Raises `PubliusError` if no value of an option fits, so that a slip never passes, and for
        a missing part of the authors' names, without which two people could become one.
        """
        unused = []
        for option in ("authors", "text_column", "words_run") if self.needs_authors else ():
            given = self.stated.get(option, [])
            missed = [value for value in given if author_key(value) not in self._used]
            columns = [
                value for value in missed if "{" not in value and value not in (NONE, FOLDER)
            ]
            name_parts = columns if option == "authors" else []
            if fatal := missed if missed == given else name_parts:
                answers = (a for q in self.questions for a in q.answers if a.option == option)
                fitting = ", ".join(dict.fromkeys(answer.values[0] for answer in answers))
                raise PubliusError(
                    f'Nothing here fits "{fatal[0]}" as {option}. '
                    f"What fits: {fitting or 'nothing'}."
                )
            unused += missed
        return unused

    def for_later(self) -> dict[str, list[str]]:
        """That one batch of files names nobody says nothing about the next."""
        kept = {option: self.get(option) for option in {*self.stated, *self.earlier}}
        for question in self.questions:
            if taken := question.taken:
                values = [_AND.join(taken.values)] if question.are_columns else taken.values
                kept[taken.option] = list(dict.fromkeys([*values, *kept.get(taken.option, ())]))
        kept["authors"] = [rule for rule in kept.get("authors", ()) if rule != NONE]
        return kept
