import pytest

from hintsite.files import FileError, line_of, read_json

DOCUMENT = b"""{
  "trips": {
    "hint": "say \\"a\\": [or {b}]",
    "triggers": ["trip",
                 {"caf\\u00e9": null}]
  },
  "bills": {"hint": ""}
}"""


@pytest.mark.parametrize(
    ("path", "line"),
    [
        ([], 1),
        (["trips"], 2),
        (["trips", "hint"], 3),
        (["trips", "triggers", 0], 4),
        (["trips", "triggers", 1, "café"], 5),
        (["bills", "hint"], 7),
        (["trips", "triggers", 2], None),
        (["trips", "a"], None),
    ],
)
def test_a_value_is_found_on_its_line(path, line):
    assert line_of(DOCUMENT, path) == line


def test_a_file_from_windows_has_the_same_values_on_the_same_lines():
    saved = DOCUMENT.decode().replace("\n", "\r\n").encode("utf-16")
    assert read_json(saved) == read_json(DOCUMENT)
    assert line_of(saved, ["bills"]) == 7


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (" \n", "the file is empty"),
        ('{"a":\nNaN}', "line 2: NaN is not a number that JSON allows"),
        ("[1,\n-Infinity]", "line 2: -Infinity is not a number"),
        ("[\n1e999]", "line 2: 1e999 is not a number that JSON allows"),
        pytest.param("[\n" + "9" * 5000 + "]", "line 2: 9+ is not a number that JSON allows", id="5,000 digits"),
        ('{"a": {"a": 1},\n"\\u0061": 2}', "line 2: the key 'a' appears twice"),
        ('[\n"\\ud83d"]', "line 2: .* is half of a character"),
        ('{\n"\\ud83d": 1}', "line 2: .* is half of a character"),
        ("[" * 33 + "]" * 33, "line 1: values are nested more than 32 deep"),
        pytest.param("[" * 100_000, "line 1: values are nested more than 32 deep", id="past the stack"),
        ('{"a": 1,\n}', "line [12]: not valid JSON: .* a stray comma"),
        ("{\n'a': 1}", "line 2: not valid JSON: Expecting property name enclosed in double quotes"),
        ('{\n// note\n"a": 1}', "line 2: not valid JSON: .* Look for a comment"),
        ('{\n"a": 1\n\n', "line 2: not valid JSON: Expecting ',' delimiter"),
        ('{"a": 1\n"b": 2}', "line 2: not valid JSON: Expecting ',' delimiter: column 1"),
    ],
)
def test_a_fault_is_named_with_its_line(text, error):
    with pytest.raises(FileError, match=error):
        read_json(text.encode())


def test_what_only_resembles_a_fault_is_read():
    text = b'[{"a": "NaN"}, {"a": "\\ud83d\\ude00"}, 1e308]'
    assert read_json(text) == [{"a": "NaN"}, {"a": "😀"}, 1e308]
    assert str(read_json(b"[" * 32 + b"]" * 32)) == "[" * 32 + "]" * 32
