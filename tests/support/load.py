import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from tests.support.servers import Server


def at_once(count, call):
    """The results of `call(0)` to `call(count - 1)`, all released at the same instant."""
    barrier = threading.Barrier(count)

    def released(number):
        barrier.wait()
        return call(number)

    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(released, range(count)))


@contextmanager
def two_servers(folder, database_url):
    """Started at the same time, on one database."""
    servers = [Server(folder / name, database_url, patient=True, SECRET_KEY="shared") for name in ("first", "second")]
    with ExitStack() as stack:
        for server in servers:
            stack.push(server.launch())
        (key,) = filter(None, [server.wait_until_ready().key for server in servers])
        for server in servers:
            server.key = key
        yield servers
