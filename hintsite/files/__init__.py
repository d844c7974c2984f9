"""Reading the CSV, JSON and text files that people import. Nothing here imports Django."""

from hintsite.files.cells import check_id, parse_bool, parse_time
from hintsite.files.rows import Row, column_name, is_table, read_chat, read_messages, read_rows
from hintsite.files.strict_json import line_of, read_json
from hintsite.files.text import MAX_FILE_BYTES, FileError, decode, encoding_warning, read_file

__all__ = [
    "MAX_FILE_BYTES",
    "FileError",
    "Row",
    "check_id",
    "column_name",
    "decode",
    "encoding_warning",
    "is_table",
    "line_of",
    "parse_bool",
    "parse_time",
    "read_chat",
    "read_file",
    "read_json",
    "read_messages",
    "read_rows",
]
