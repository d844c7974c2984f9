import csv
import io
import json
from datetime import UTC, datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from hintsite.files import FileError, line_of, parse_time, read_json, read_messages, read_rows

quick = settings(derandomize=True, database=None, deadline=None, max_examples=100)

encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"])
cells = st.text(st.sampled_from(',;\t|"\n ') | st.characters(codec="utf-8", exclude_characters="\0\r"), min_size=1)
documents = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=10,
)
fragments = st.sampled_from(
    [b"message", b"sep=", b"NaN", b'{"message":', *(bytes([b]) for b in b',;"\n\r[]{}\\\0\xe9')]
)
SPELLINGS = ["%Y-%m-%d %H:%M:%S+00", "%d.%m.%Y %H:%M:%S", "%a, %d %b %Y %H:%M:%S GMT", "%B %d, %Y %I:%M:%S %p"]


@quick
@given(st.lists(cells, max_size=5), st.sampled_from(",;\t"), encodings)
def test_cells_come_back_as_they_were_written(messages, delimiter, encoding):
    written = [{"user_id": "u1", "message": message} for message in messages]
    file = io.StringIO()
    writer = csv.DictWriter(file, ["user_id", "message"], delimiter=delimiter)
    writer.writeheader()
    writer.writerows(written)
    assert [row.fields for row in read_rows(file.getvalue().encode(encoding), required=["message"])] == written


@quick
@given(documents, encodings)
def test_json_comes_back_as_it_was_written_and_the_value_after_it_is_found(document, encoding):
    text = json.dumps([document, "last"], indent=1, ensure_ascii=False)
    assert read_json(text.encode(encoding)) == [document, "last"]
    assert line_of(text.encode(encoding), [1]) == text.count("\n")


@quick
@given(st.integers(0, 4_000_000_000), st.sampled_from(SPELLINGS))
def test_a_moment_comes_back_as_it_was_written(seconds, spelling):
    moment = datetime.fromtimestamp(seconds, UTC)
    assert parse_time(moment.strftime(spelling)) == moment


@quick
@given(st.lists(fragments | st.binary(max_size=3), max_size=20).map(b"".join))
def test_any_bytes_are_read_or_refused_with_a_printable_error(data):
    for read in (read_json, read_messages, lambda data: list(read_rows(data, required=["message"]))):
        error = refusal(read, data)
        assert error is None or (str(error).isprintable() and 1 <= (error.line or 1) <= len(data) + 1)


def refusal(read, data):
    try:
        read(data)
    except FileError as error:
        return error
    return None
