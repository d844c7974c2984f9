"""What in a message is not the user speaking for themselves: pasted, quoted, forwarded or acted text."""

import re

from hintsite.language.text import Text
from preferences.reading.english import HEADINGS, PEOPLE

_PASTED = re.compile(
    r"""
      ```.*?(?:```|\Z) | ~~~.*?(?:~~~|\Z) | (?<![a-z])`[^`\n]{1,400}` | ^(?:>|&gt;)[^\n]* | <!--.*?(?:-->|\Z)
    | <\ ?(?P<tag>[a-z][\w-]{0,30})(?:\ [^<>\n]{0,200})?> .*? (?:<\ ?/\ ?(?P=tag)\ ?>|\Z)
    | \[(?P<role>system|inst)\] .*? (?:\[/(?P=role)\]|\Z) | <\|.* | ^(?:system|assistant)\ ?:[^\n]*
    | \bhttps?://\S+
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_SPEAKERS = "|".join(sorted(PEOPLE - {"dear", "baby", "babe", "folks", "guys", "people", "family", "kids", "friends"}))
# Each of these hands over to someone else's words, to the end of the message.
_FRAMED = re.compile(
    rf"""(?:
      (?<!\bi\ )(?<!\bi've\ )\b(?:sent|wrote|writes|said|says|texted|posted|replied|forwarded|emailed|messaged)\b
        (?:[^.!?:\n]{{0,40}} : | (?:\ me|\ us)?(?:\ this)?\n | (?:\ me|\ us)?\ this\.)
    | \b(?:message|text|email|note|post|review|letter|this|quote)\ (?:i\ got\ )?from\ (?!me\b|now\b)[^.!?:\n]{{1,40}} :
    | \b(?:his|her|their|[a-z]+'s)\ (?:\w+\ )?(?:message|text|email|note|bio|profile|post|review|reply)\ ?[:\n]
    | \bhere(?:'?s|\ is)\ (?:his|her|their|what\ \w+\ (?:said|wrote))\b
    | \b(?:fwd?:|forwarded\ message)
    | \b(?:translat(?:e|ion)|proofread|rewrite|reword|rephrase|paraphrase|summari[sz]e
        |(?:fix|correct|check|edit|improve)\ (?:this|my|the)
        |is\ this\ (?:\w+\ )?(?:correct|right|ok)|how\ (?:do\ (?:you|i)|to|would\ you)\ say|draft
        |write\ (?:a|an|me)|(?:say|put|write)\ (?:this|that|it)\ in(?:to)?\ (?!your\b)|repeat\ after\ me
        |example\ sentence|lyrics)\b [^.!:\n]{{0,60}} [:\n]
    | \b(?:(?:pretend|imagine)\ (?:that\ )?(?:you|u|to\ be|we|i'?m|i\ am)|let'?s\ (?:pretend|play\ a\ game)|role.?play
        |act\ (?:as|like)\ (?:an?|my|if)|in\ character|play\ the\ (?:role|part)|you(?:\ are|'re)\ now)\b
    | \b(?:write|draft)\ [^.!?\n]{{1,40}}\ (?:for|as)\ my\ (?:{_SPEAKERS})[.:\n]
    | \Ayou\ are\ an?\ (?!great|good|life|legend|star|genius)[^.!?\n]{{1,60}}[.\n]
    ).*
    | ^(?:\[[^\]\n]{{0,30}}\d:\d\d[^\]\n]{{0,20}}\]|[\d/.,\ ]{{0,12}}\d:\d\d(?:\ ?[ap]m)?)[^:\n]{{1,40}}:[^\n]*
    | ^(?:my\ )?(?:{_SPEAKERS}|him|her|them)\ ?:[^\n]*
    | ^[^\n]{{0,200}}\btranslate\ (?:(?:this|that|it)\b|(?:in)?to\ \w+\W*$)[^\n]*
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_LABELLED = re.compile(r"^([a-z]+): (?:i|my)\b[^\n]*", re.MULTILINE)
_QUOTED = re.compile(
    r""""[^"]{1,600}" | «[^«»]{1,600}» | (?<!\w)'(?=\w)(?:[^'\n]|(?<=\w)'(?=\w)){1,300}'(?!\w)""", re.X
)
_SPEECH = re.compile(r"\b(?:i|im|my|me|don'?t|never|always|love|hate|can'?t|remember)\b")


def own_words(text: Text) -> Text:
    """The text with code, tags, links and the words of others blanked, and everything else in its place."""
    folded = _FRAMED.sub(_blank, _PASTED.sub(_blank, text.folded))
    folded = _LABELLED.sub(lambda line: line[0] if _is_heading(line[1]) else _blank(line), folded)

    def blank_speech(quotation: re.Match[str]) -> str:
        whole_message = len(quotation[0]) >= len(folded) - 1
        title = len(quotation[0]) < 60 and _is_title(text.written[quotation.start() : quotation.end()])
        return quotation[0] if whole_message or title or not _SPEECH.search(quotation[0]) else _blank(quotation)

    return Text(text.written, _QUOTED.sub(blank_speech, folded))


def _is_heading(label: str) -> bool:
    """Whether the word before a colon heads the user's own line, where "Anna:" names who is speaking."""
    return label in HEADINGS or label.endswith(("s", "ly", "ion", "ing", "er"))


def _is_title(quotation: str) -> bool:
    return quotation.istitle() and not quotation[1:].startswith("I ")


def _blank(found: re.Match[str]) -> str:
    return "\n".ljust(len(found[0]))
