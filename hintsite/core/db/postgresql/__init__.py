"""Django's PostgreSQL backend, made to notice a server that has stopped answering."""
