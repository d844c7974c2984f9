import os
import sys
from contextlib import suppress
from importlib.util import find_spec

from hintsite_client import AsyncClient

SETTINGS = ("HINTSITE_URL", "HINTSITE_KEY", "HINTSITE_USER_ID")
TIMEOUT = 10.0  # Shorter than a host's patience, so that the agent hears why.


def main() -> None:
    if not find_spec("mcp"):
        sys.exit('hintsite-mcp needs the MCP SDK. From the root of a Hintsite checkout: pip install "./client[mcp]"')
    if missing := [name for name in SETTINGS if not os.environ.get(name, "").strip()]:
        sys.exit(f"hintsite-mcp: set {', '.join(missing)} in the host's configuration for this server.")
    url, key, user_id = (os.environ[name].strip() for name in SETTINGS)
    try:
        client = AsyncClient(url, key, timeout=TIMEOUT)
    except ValueError as cause:
        sys.exit(f"hintsite-mcp: check HINTSITE_URL and HINTSITE_KEY. {cause}")

    from hintsite_client.mcp_server.tools import server_for

    with suppress(KeyboardInterrupt):
        server_for(client, user_id).run("stdio")


if __name__ == "__main__":
    main()
