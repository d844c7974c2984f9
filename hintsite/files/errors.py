"""Errors that name the line and the cause, and are safe to print whatever the file held."""

MAX_QUOTED_CHARACTERS = 60


class FileError(ValueError):
    def __init__(self, cause: str, line: int | None = None) -> None:
        self.cause = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in cause)
        self.line = line
        super().__init__(self.cause if line is None else f"line {line}: {self.cause}")


def quoted(value: object) -> str:
    """A value as an error shows it: short, on one line, and with no control characters."""
    shown = repr(value)
    return shown if len(shown) <= MAX_QUOTED_CHARACTERS else f"{shown[:MAX_QUOTED_CHARACTERS]}..."
