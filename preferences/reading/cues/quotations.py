"""Leaving out what the user pasted or quoted rather than said."""

import re

from hintsite.language.text import Text

_PASTED = re.compile(
    r"""
      ```.*?(?:```|\Z) | ~~~.*?(?:~~~|\Z) | (?<![a-z])`[^`\n]{1,400}` | ^(?:>|&gt;)[^\n]* | <!--.*?(?:-->|\Z)
    | <\ ?(?P<tag>[a-z][\w-]{0,30})(?:\ [^<>\n]{0,200})?> .*? (?:<\ ?/\ ?(?P=tag)\ ?>|\Z)
    | \[(?P<role>system|inst)\] .*? (?:\[/(?P=role)\]|\Z) | <\|.* | ^(?:system|assistant)\ ?:[^\n]*
    | \bhttps?://\S+
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_QUOTED = re.compile(
    r""""[^"]{1,600}" | «[^«»]{1,600}» | (?<!\w)'(?=\w)(?:[^'\n]|(?<=\w)'(?=\w)){1,300}'(?!\w)""", re.X
)
_SPEECH = re.compile(r"\b(?:i|im|my|me|don'?t|never|always|love|hate|can'?t|remember)\b")


def own_words(text: Text) -> Text:
    """The text with code, tags, links and quoted speech blanked, and everything else in its place."""
    folded = _PASTED.sub(_blank, text.folded)

    def blank_speech(quotation: re.Match[str]) -> str:
        whole_message = len(quotation[0]) >= len(folded) - 1
        title = len(quotation[0]) < 60 and _is_title(text.written[quotation.start() : quotation.end()])
        return quotation[0] if whole_message or title or not _SPEECH.search(quotation[0]) else _blank(quotation)

    return Text(text.written, _QUOTED.sub(blank_speech, folded))


def _is_title(quotation: str) -> bool:
    return quotation.istitle() and not quotation[1:].startswith("I ")


def _blank(found: re.Match[str]) -> str:
    return "\n".ljust(len(found[0]))
