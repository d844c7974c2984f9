"""Pausing a job at one of its steps, to do something on another connection."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from django.db import connection


def elsewhere(action):
    """Its result, from a thread with a connection of its own."""

    def run():
        try:
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run).result()


@contextmanager
def before_statement(words, action):
    """Runs the action once, before this thread's first statement that holds the words."""
    results = []

    def pause(execute, sql, *rest):
        if words in sql and not results:
            results.append(elsewhere(action))
        return execute(sql, *rest)

    with connection.execute_wrapper(pause):
        yield results
    assert results, f"no statement held {words!r}"
