"""Django's PostgreSQL backend, with a timeout that also works when the server has stopped answering."""
