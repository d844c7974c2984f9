import os

import pytest

from hintsite.files import FileError, decode, read_file

TEXT = "user,message\nzoë,naïve café “oui” for €5\n"


@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["no mark", "mark"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", [TEXT, "message\n東京に行きたい 🛫\n", "{}"])
def test_every_unicode_encoding_gives_the_same_text(text, encoding, mark):
    assert decode((mark + text).encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_a_mark_is_recognised_when_little_of_it_is_ascii(encoding):
    text = "message\n" + "я хочу поехать в отпуск\n" * 50
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("ending", ["\r\n", "\r", "\r\r\n"])
def test_line_endings_become_line_feeds(ending):
    assert decode(TEXT.replace("\n", ending).encode()) == TEXT


@pytest.mark.parametrize("text", [TEXT, "¿qué tal? ¡Olé!", "Größe, ação, £20", "it’s 20°"])
def test_western_text_saved_by_excel_is_read(text):
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("привет", "cp1251"),
        ("東京に行きたい", "shift_jis"),
        ("café", "mac_roman"),
        ("Wrocław", "cp1250"),
        ("café", "cp850"),
    ],
)
def test_another_code_page_is_refused_rather_than_garbled(text, encoding):
    with pytest.raises(FileError, match=r"line 2: byte 0x.. is not valid UTF-8; save the file as UTF-8"):
        decode(f"message\r\n{text}\r\n".encode(encoding))


def test_one_bad_byte_does_not_turn_utf_8_into_windows_1252():
    with pytest.raises(FileError, match="line 3: byte 0xE9"):
        decode(TEXT.encode() + b"caf\xe9\n")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04\x14\x00", "a workbook or a zip archive"),
        (b"user,message\nu1,hello\x00 there\n", "line 2: a zero byte"),
        ("a\nb".encode("utf-16")[:-1], "line 2: .* not valid UTF-16"),
    ],
)
def test_what_is_not_text_is_refused(data, cause):
    with pytest.raises(FileError, match=cause):
        decode(data)


def test_a_file_may_reach_the_limit_but_not_pass_it(tmp_path):
    path = tmp_path / "log.csv"
    path.write_bytes(b"12345")
    assert read_file(path, limit=5) == read_file(path, limit=None) == b"12345"
    with pytest.raises(FileError, match="larger than the limit of 4 bytes"):
        read_file(path, limit=4)


@pytest.mark.parametrize(("name", "cause"), [("absent.csv", "No such file"), (".", "is a folder")])
def test_a_path_that_is_no_file_is_explained(tmp_path, name, cause):
    with pytest.raises(FileError, match=cause):
        read_file(tmp_path / name)


def test_a_pipe_is_read():
    out, into = os.pipe()
    os.write(into, b"piped")
    os.close(into)
    assert read_file(f"/dev/fd/{out}") == b"piped"
    os.close(out)


def test_an_error_cannot_drive_the_terminal():
    assert str(FileError("bad \x1b[2J\n\ud800 é", line=3)) == r"line 3: bad \x1b[2J\n\ud800 é"
