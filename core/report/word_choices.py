"""The user's say over which words count, as a report lists it and as a command takes it."""

from dataclasses import dataclass, fields

from .wording import counted


@dataclass(frozen=True)
class WordChoices:
    """The settings that every analysis shares. `only_words` is the user's own list, if any."""

    culling: int = 0
    left_out: frozenset[str] = frozenset()
    only_words: frozenset[str] = frozenset()
    as_typed: bool = False

    @classmethod
    def of(cls, settings: object) -> "WordChoices":
        """From `Features`, `Options` or anything else that has some of these fields."""
        names = [field.name for field in fields(cls) if hasattr(settings, field.name)]
        return cls(**{name: getattr(settings, name) for name in names})

    def settings(self) -> dict[str, object]:
        """For `Section.settings`. Those that are not in use are not listed."""
        listed = {
            "Culling": f"{self.culling}%" if self.culling else "",
            "Your list of words": ", ".join(sorted(self.only_words)),
            "Words left out": ", ".join(sorted(self.left_out)),
            "Read": "as typed" if self.as_typed else "",
        }
        return {name: value for name, value in listed.items() if value}

    def options(self) -> dict[str, object]:
        """For `Command.options`."""
        return {
            "--culling": self.culling or None,
            "--only-words": self.only_words,
            "--leave-out": self.left_out,
            "--as-typed": self.as_typed,
        }

    def methods(self) -> list[str]:
        """For `Section.methods`."""
        sentences = []
        if self.only_words:
            size = counted(len(self.only_words), "word")
            sentences.append(f"Only a given list of {size} was compared.")
        if self.left_out:
            sentences.append(f"A list of {counted(len(self.left_out), 'word')} was left out.")
        if self.culling:
            sentences.append(
                f"A feature was used only if it occurs in {self.culling}% of the texts or more."
            )
        if self.as_typed:
            sentences.append("Paragraphing and the style of quotes counted as the author's own.")
        return sentences
