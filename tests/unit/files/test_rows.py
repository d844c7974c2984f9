import pytest

from hintsite.files import FileError, Row, parse_bool, read_messages, read_rows


def rows(text):
    return list(read_rows(text.encode(), required=["user_id", "message"]))


SAME_TABLE = {
    "commas": 'user_id,message\n007,"hi, you; there"\n',
    "semicolons": 'user_id;message\n007;"hi, you; there"',
    "tabs": "user_id\tmessage\n007\thi, you; there\n",
    "psql": "user_id|message\n007|hi, you; there\n(1 row)\n",
    "Excel's sep line": "sep=:\nuser_id:message\n007:hi, you; there\n",
    "typed headers": " User-ID \t MESSAGE\n007\thi, you; there\n",
    "a space after each comma": 'user_id, message\n007, "hi, you; there"\n',
    "camel case": "userId\tmessage\n007\thi, you; there\n",
    "title rows": 'Chat "log, May;;\nmessage\n\nuser_id;message\n007;"hi, you; there"\n',
    "blank rows": "\n\t\nuser_id\tmessage\n\n\t\n007\thi, you; there\n  \n",
    "empty columns": "user_id\tmessage\t\t\n007\thi, you; there\t\t\n",
    "a delimiter after every row": "user_id\tmessage\n007\thi, you; there\t\n",
    "an index column": "\tuser_id\tmessage\n0\t007\thi, you; there\n",
    "an empty cell": "user_id\ttype\tmessage\n007\t\thi, you; there\n",
    "joined exports": "user_id\tmessage\n007\thi, you; there\n\ufeffuser_id\tmessage\n",
    "JSON Lines": '\n{"user_id": "007", "message": "hi, you; there", "type": null}\n\n',
    "a JSON array": '[\n  {"User ID": "007",\n   "message": "hi, you; there"}\n]',
}


@pytest.mark.parametrize("text", SAME_TABLE.values(), ids=SAME_TABLE)
def test_a_table_reads_the_same_however_it_was_saved(text):
    assert [row.fields for row in rows(text)] == [{"user_id": "007", "message": "hi, you; there"}]


def test_cells_are_kept_as_they_are_and_rows_know_their_first_line():
    assert rows('Title\nuser_id,message\n u1 ,"a ""b""\n\nc"\n\n+1415,x\u2028y\n') == [
        Row(3, {"user_id": " u1 ", "message": 'a "b"\n\nc'}),
        Row(7, {"user_id": "+1415", "message": "x\u2028y"}),
    ]


@pytest.mark.parametrize("text", ["message,user_id\nhi, u1", "id, message, user_id\n1,hi, u1"])
def test_a_leading_space_belongs_to_the_cell_unless_the_whole_table_is_spaced(text):
    assert rows(text)[0].fields["user_id"] == " u1"


@pytest.mark.parametrize(
    "text",
    ["message,expect\nhi,\nfly,trips", '{"message": "hi", "expect": null}\n{"message": "fly", "expect": "trips"}'],
)
def test_a_column_that_is_not_required_may_be_empty_or_null(text):
    found = read_rows(text.encode(), required=["message"])
    assert [row.fields for row in found] == [{"message": "hi"}, {"message": "fly", "expect": "trips"}]


def test_a_spaced_table_may_start_with_a_quoted_cell_that_has_no_space():
    assert [row.fields["user_id"] for row in rows('message, user_id\nhi,"a, b"\nho, u2')] == ["a, b", "u2"]


def test_a_header_padded_to_a_spreadsheets_last_column_is_read():
    assert len(rows("user_id,message" + "," * 16_382 + "\nu1,hi" * 5000)) == 5000


@pytest.mark.parametrize("text", ['// From May\n{"user_id": 7}', 'Chat log\n\n[\n {"user_id": 7}\n]'])
def test_json_under_a_title_is_not_blamed_on_a_missing_column(text):
    with pytest.raises(FileError, match="line 1: remove the title or comment above the JSON"):
        rows(text)


def test_json_rows_keep_their_types_and_know_their_lines():
    first, second = '{"user_id": 7, "message": "", "tags": [{}]}', '{"user_id": "a", "message": false}'
    expected = [Row(1, {"user_id": 7, "message": "", "tags": [{}]}), Row(3, {"user_id": "a", "message": False})]
    assert rows(f"{first}\n\n{second}") == rows(f"[{first},\n\n{second}]") == expected


@pytest.mark.parametrize("text", ["user_id,message\n(0 rows)\n", "[]"])
def test_an_export_of_nothing_has_no_rows(text):
    assert rows(text) == []


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("\n", "the file is empty"),
        ("Title\nuser_id,text\nu1,hi", "line 2: the header has no column named message"),
        ("user_id,message,User ID\n", "line 1: the column 'user_id' appears twice"),
        ("user_id,message\nu1,hi\nu2\n", "line 3: the header has 2 columns but this row has 1"),
        ("user_id,message\nu1,hi, you\n", "line 2: .* this row has 3; put quotes around a cell that holds ','"),
        ("user_id,message,type\nu1,hi, you,\nu2,hi,\n", "line 2: .* this row has 4"),
        ('user_id,message\nu1,"hi\nu2,bye\n', "line 2: a quoted cell does not end with its quote"),
        ('{"user_id": "u1", "message": "a"}\n{"user_id": "u1"}', "line 2: this row has no field named message"),
        ('{"user_id": "u1", "message": "a"}\n{"user_id": ', "line 2: not valid JSON"),
        ('{"user_id": "u1", "message": "a"}\n7', "line 2: each row must be a JSON object"),
        ('{"user_id": "u1", "userId": "u2", "message": ""}', "line 1: the field 'user_id' appears twice"),
    ],
)
def test_a_fault_is_named_with_its_line(text, error):
    with pytest.raises(FileError, match=error):
        rows(text)


@pytest.mark.parametrize(
    "text",
    [
        "hi, you\n\nbye\n",
        'Message\n"hi, you"\nbye\n',
        "Message\nhi, you\nbye\n",
        "Sample\nat;message\n1;hi, you\n2;\n3;bye\n",
        '{"message": "hi, you"}\n{"type": "used"}\n{"message": "bye"}\n',
        '["hi, you", "bye"]',
    ],
)
def test_a_sample_of_messages_is_a_table_or_plain_lines(text):
    assert read_messages(text.encode()) == ["hi, you", "bye"]


@pytest.mark.parametrize("lines", [["hi", "message", "bye"], ["[photo] nice", '"so" she said'], ["{sigh} fine"]])
def test_plain_lines_that_resemble_a_table_or_json_are_all_messages(lines):
    assert read_messages("\n".join(lines).encode()) == lines


@pytest.mark.parametrize(
    ("text", "error"), [('{"text": "hi"}', "no row has a field named message"), ('{"message": 7}', "must be text")]
)
def test_a_log_without_messages_is_refused(text, error):
    with pytest.raises(FileError, match=error):
        read_messages(text.encode())


def test_yes_and_no_are_read_in_their_usual_spellings():
    assert {parse_bool(value) for value in (True, 1, "TRUE", "t", " Yes ", "1")} == {True}
    assert {parse_bool(value) for value in (False, 0, "False", "f", "no", "0")} == {False}


@pytest.mark.parametrize("value", ["maybe", "", 2, None])
def test_anything_else_is_neither_true_nor_false(value):
    with pytest.raises(ValueError, match="neither true nor false"):
        parse_bool(value)


@pytest.mark.parametrize(
    "text",
    [
        "id,user,text\n1,ann@example.com,book a trip\n",
        "id, user, text\n1, ann@example.com, hi, you\n2, bo@example.com, bye\n",
        'Chat log, March\n\nUser Email;Sent At;Body\nann@example.com;9:00;"hi\nyou"\nbo@example.com;9:01;bye\n',
        "```csv\nid,text\n1,hi\n2,bye\n```\n",
        "user\ttext\nann@example.com\thi\n",
        "1,ann@example.com,book a trip\n2,bo@example.com,bye now\n",
        'id,text\n1,"dear team\nplease\nhelp\nann"\n2,"hello\nagain\nbo"\n',
    ],
)
def test_a_table_with_no_message_column_is_refused(text):
    with pytest.raises(FileError, match="no column named message"):
        read_messages(text.encode())


@pytest.mark.parametrize(
    "lines",
    [
        ["hi, can you book a trip", "ok, and a hotel", "thanks, bye"],
        ["yes, please", "no, thanks"],
        ["book a trip", "pay 1,200", "hello", "pay 2,400", "bye"],
        ["pay 1,200 for rent", "ok, thanks"],
    ],
)
def test_messages_with_commas_are_no_table(lines):
    assert read_messages("\n".join(lines).encode()) == lines
