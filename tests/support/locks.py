"""Locks held from outside the service."""

import sqlite3
from contextlib import closing, contextmanager

import psycopg


@contextmanager
def holding(url, statement):
    with psycopg.connect(url) as connection:
        connection.execute(statement)
        yield connection


@contextmanager
def sqlite_write_lock(server):
    with closing(sqlite3.connect(server.folder / "data" / "hintsite.sqlite3")) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield
