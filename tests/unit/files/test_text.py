import os

import pytest

from hintsite.files import FileError, decode, encoding_warning, read_file

TEXT = "user,message\nzoë,naïve café “oui” for €5\n"


@pytest.mark.parametrize(
    ("encoding", "mark"),
    [("utf-8", ""), *((name, "\ufeff") for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"))],
)
@pytest.mark.parametrize("text", [TEXT, "message\n東京に行きたい 🛫\n", "{}"])
def test_every_unicode_encoding_gives_the_same_text(text, encoding, mark):
    assert decode((mark + text).encode(encoding)) == text
    assert encoding_warning((mark + text).encode(encoding)) is None


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", [TEXT, "message\n" + "я хочу поехать в отпуск\n" * 50, "{}"])
def test_a_wide_encoding_without_its_mark_is_refused_rather_than_garbled(text, encoding):
    with pytest.raises(FileError, match=r"a zero byte .* save as UTF-8"):
        decode(text.encode(encoding))


@pytest.mark.parametrize("ending", ["\r\n", "\r", "\r\r\n"])
def test_line_endings_become_line_feeds(ending):
    assert decode(TEXT.replace("\n", ending).encode()) == TEXT


@pytest.mark.parametrize("text", [TEXT, "¿qué tal? ¡Olé!", "Größe, ação, £20", "it’s 20°"])
def test_western_text_saved_by_excel_is_read(text):
    assert decode(text.encode("cp1252")) == text
    assert "read as windows-1252" in encoding_warning(text.encode("cp1252"))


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
def test_another_code_page_is_never_read_without_a_warning(text, encoding):
    assert "not Unicode, and was read as" in encoding_warning(f"message\r\n{text}\r\n".encode(encoding))


@pytest.mark.parametrize("damage", [b"\xe9", b"\x81"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_damaged_utf_8_is_never_read_without_a_warning(encoding, damage):
    assert "not Unicode, and was read as" in encoding_warning(TEXT.encode(encoding) + damage)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04\x14\x00", "a workbook or a zip archive"),
        (b"user,message\nu1,hello\x00 there\n", "line 2: a zero byte"),
        ("a\nb".encode("utf-16")[:-1], "a zero byte"),
    ],
)
def test_what_is_not_text_is_refused(data, cause):
    with pytest.raises(FileError, match=cause):
        decode(data)


def test_a_file_may_reach_the_limit_but_not_pass_it(tmp_path):
    path = tmp_path / "log.csv"
    path.write_bytes(b"12345")
    assert read_file(path, limit=5) == b"12345"
    with pytest.raises(FileError, match="larger than the limit of 4 bytes"):
        read_file(path, limit=4)


@pytest.mark.parametrize(("name", "cause"), [("absent.csv", "No such file"), (".", "Is a directory")])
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
