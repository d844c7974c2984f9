"""The HTTP server: worker processes, request bodies, static files and health checks."""
