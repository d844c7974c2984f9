import os
import subprocess

from tests.support.config import EDITS, Config, rename_category
from tests.support.servers import Server


def test_the_same_bytes_from_a_new_installation_and_no_traceback_at_a_closed_pipe(db, tmp_path, empty_database_url):
    config = Config(tmp_path / "config.json")
    for name in ("every field", "deleted rows"):
        for edit in EDITS[name]:
            edit()
    rename_category("shopping", "stores")
    config.file.write_bytes((exported := config.export()).encode())
    production = Server(tmp_path / "production", empty_database_url)
    assert production.manage("import_config", config.file).returncode == 0
    assert production.manage("export_config").stdout == exported
    reader, writer = os.pipe()
    os.close(reader)
    cut = subprocess.run(
        [*production.program, "export_config"], env=production.env, stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (cut.returncode, cut.stderr) == (141, b"")
