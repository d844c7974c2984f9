"""`hintsite-mcp`: one user's preferences as MCP tools. It needs the extra `mcp`, which the client does not."""
