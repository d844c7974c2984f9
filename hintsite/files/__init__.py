"""The one reader for files as people save them. Plain Python: nothing here imports Django."""

from hintsite.files.cells import check_id, parse_bool
from hintsite.files.errors import FileError
from hintsite.files.rows import read_messages, read_rows
from hintsite.files.strict_json import line_of, read_json
from hintsite.files.tables import Row
from hintsite.files.text import MAX_FILE_BYTES, decode, read_file
from hintsite.files.times import parse_time

__all__ = [
    "MAX_FILE_BYTES",
    "FileError",
    "Row",
    "check_id",
    "decode",
    "line_of",
    "parse_bool",
    "parse_time",
    "read_file",
    "read_json",
    "read_messages",
    "read_rows",
]
