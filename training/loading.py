from pathlib import Path

from hintsite.language.model import files
from hintsite.language.model.base import Base


def load_base(folder: Path | None = None) -> Base:
    """The base model, from a folder or else as the service finds it."""
    if folder:
        return Base(*(folder / file.name for file in files.BASE))
    files.download(files.chosen_folder())
    return Base(*files.paths(files.BASE))
