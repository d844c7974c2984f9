from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from hintsite.core.management.base import HintsiteCommand
from hintsite.language.model import files


class Command(HintsiteCommand):
    help = (
        "Download the pretrained models (500 MB). For a machine with no network, download it into a folder, "
        "copy the folder there, and name it in HINTSITE_MODEL_DIR."
    )
    uses_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", nargs="?", type=Path, help="default: HINTSITE_MODEL_DIR, or Hugging Face's cache")

    def handle(self, *args: Any, folder: Path | None, **options: Any) -> None:
        folder = folder or files.chosen_folder()
        try:
            files.download(folder)
        except files.ModelUnavailable as problem:
            raise CommandError(problem) from None
        self.stdout.write(f"The model is in {folder or 'the Hugging Face cache'}.")
