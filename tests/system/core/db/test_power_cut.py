"""What was acknowledged is on disk. A copy of a mounted disk's image is what a power cut would leave of it."""

import subprocess
from contextlib import contextmanager

import pytest

from tests.support.messages import TRIP
from tests.support.servers import Server, required_tool


@contextmanager
def mounted(image):
    (folder := image.with_suffix("")).mkdir()
    # A long commit interval keeps the file system from saving, by itself, what we failed to.
    if subprocess.run(["mount", "-o", "loop,commit=600", image, folder], capture_output=True).returncode:
        pytest.skip("this user may not mount a disk")
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def test_a_power_cut_loses_no_need_or_cooldown_and_undoes_no_forgetting(tmp_path):
    disk, after_the_cut = tmp_path / "disk.img", tmp_path / "cut.img"
    subprocess.run([required_tool("mkfs.ext4", "/usr/sbin:/sbin"), "-q", disk, "64M"], check=True)
    users = [f"u{number}" for number in range(10)]
    with mounted(disk) as folder, Server(folder) as before:
        for message in ("I love sushi", "yes"):
            before.post("turns", user_id="forgetful", message=message)
        (sushi,) = before.call("GET", "preferences?user_id=forgetful").json()["results"]
        subprocess.run(["sync", "--file-system", folder], check=True)
        before.call("DELETE", f"preferences/{sushi['id']}?user_id=forgetful").raise_for_status()
        for user in users:
            for message in (TRIP, "I'm allergic to peanuts", "yes"):
                before.post("turns", user_id=user, message=message).raise_for_status()
        before.kill()
        subprocess.run(["cp", disk, after_the_cut], check=True)

    with mounted(after_the_cut) as folder, Server(folder) as after:
        after.key = before.key
        saved = [after.call("GET", f"preferences?user_id={user}").json()["results"] for user in ["forgetful", *users]]
        assert [[one["value"] for one in each] for each in saved] == [[]] + [["peanuts"]] * 10
        assert {after.post("turns", user_id=user, message=TRIP).json()["reason"] for user in users} == {"cooldown"}
