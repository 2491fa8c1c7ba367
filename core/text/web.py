"""Links, hashtags and mentions: the tokens that have punctuation inside them."""

import re
from collections.abc import Iterator

import regex

LINK = "[link]"
"""The token of every link. An address seldom recurs, but the habit of giving one does."""

_SCHEME = r"(?:https?|ftp)://"
_SITE = r"(?<![a-z0-9@-])(?:www\.(?=[a-z0-9])|(?:[a-z0-9-]{1,63}\.){1,4}[a-z]{2,6}/(?=[a-z0-9]))"
_IN_ADDRESS = r"[\p{Ll}\p{Lu}0-9_/%=&#@~+$-]"
# These belong to an address only if more of it follows. At its end they are the sentence's.
_BETWEEN = r"[.,;:!?*']"
LINK_PATTERN = (
    rf"(?:{_SCHEME}|{_SITE})(?:{_BETWEEN}{{0,2}}{_IN_ADDRESS}|\({_IN_ADDRESS}+\))*+|\[link\]"
)
"""For the `regex` module, ignoring case: `https://a.org`, `www.a.org` and `t.co/abc`."""

# A name has a letter, so "#1" is a number. It ends where a link is typed straight after it.
_NAME = rf"(?=[0-9_]*+(?!{_SCHEME})\p{{L}})(?:(?!{_SCHEME})\w)++(?:['’]s\b)?"
# Not the code of a character, as in "&#x27;", nor the middle of an e-mail address.
_HASHTAG_OR_MENTION = rf"(?:(?<!&)#|(?<![\p{{Ll}}\p{{Lu}}0-9_])@){_NAME}"
_WEB_TOKEN = regex.compile(rf"{LINK_PATTERN}|(?P<tag>{_HASHTAG_OR_MENTION})", regex.IGNORECASE)

# Each of those tokens holds one of these. They are quick to find, and most books have none.
_SIGNS = ("#", "@", "/", "www.", "Www.", "WWW.", LINK)
_SIGN_PATTERNS = {sign: re.compile(re.escape(sign)) for sign in _SIGNS}
ANY_WEB_SIGN = re.compile("|".join(map(re.escape, _SIGNS)))
"""On a word or a sentence, this is the quicker way to tell."""


def web_signs(text: str) -> list[str]:
    """A text with none of these has no link, hashtag or mention."""
    # One character is looked for ten times as fast as several, and often settles it.
    return [sign for sign in _SIGNS if sign[0] in text and sign in text]


def web_spans(text: str) -> Iterator[tuple[str, int, int]]:
    """Find the links, hashtags and mentions.

    Yields
    ------
    token, start, end
        `LINK`, or the hashtag or mention as it was typed, and its place in `text`.
    """
    present = [_SIGN_PATTERNS[sign] for sign in web_signs(text)]
    searched = 0
    for place in sorted(sign.start() for each in present for sign in each.finditer(text)):
        if place < searched:
            continue
        # The slow pattern sees only what stands between the spaces around a sign.
        start = max(text.rfind(" ", searched, place), searched)
        space = text.find(" ", place)
        searched = space if space >= 0 else len(text)
        for match in _WEB_TOKEN.finditer(text, start, searched):
            yield match["tag"] or LINK, match.start(), match.end()


def split_at_web_tokens(text: str) -> tuple[list[str], list[str]]:
    """The stretches around a text's links, hashtags and mentions, and those tokens.

    There is always one stretch more than there are tokens.
    """
    stretches, tokens, done = [], [], 0
    for token, start, end in web_spans(text):
        stretches.append(text[done:start])
        tokens.append(token)
        done = end
    return [*stretches, text[done:]], tokens
