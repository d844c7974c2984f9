import re
import subprocess
from datetime import UTC, datetime

from tests.support.servers import MANAGE, Server, free_port


class Demo(Server):
    def launch(self):
        command = [*MANAGE, "demo", "--port", str(self.port), "--users", "60"]
        with (self.folder / "serve.log").open("w") as log:
            self.process = subprocess.Popen(command, env=self.env, stdout=log, stderr=log, start_new_session=True)
        return self

    def open_dashboard(self):
        self.http.cookies.clear()
        login = self.http.get(re.search(r"Dashboard: +(\S+)", self.output)[1], follow_redirects=True)
        form = {"username": "admin", "password": self.password, "csrfmiddlewaretoken": self.http.cookies["csrftoken"]}
        return self.http.post(login.url, data=form, follow_redirects=True).text


def test_the_demo_keeps_to_its_own_folder_and_prints_a_working_login_on_every_run(tmp_path):
    nobody_listens = f"postgres://nobody@127.0.0.1:{free_port()}/real"
    at_noon = f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"  # After midnight, the second run would simulate again.
    totals = []
    for run in ("first", "second"):
        with Demo(
            tmp_path, nobody_listens, TIME_ZONE=at_noon, HINTSITE_PREFERENCES_DIR=str(tmp_path / "mirror")
        ) as demo:
            assert ("Simulating" in demo.output) == (run == "first")
            assert "Simulated traffic" in demo.open_dashboard()
            totals.append(demo.call("GET", "metrics").json()["total"]["hints_shown"])
    assert totals[0] == totals[1] > 0
    assert [path.parent.name for path in tmp_path.rglob("*.sqlite3")] == ["simulated-demo"]
    assert not (tmp_path / "mirror").exists()
