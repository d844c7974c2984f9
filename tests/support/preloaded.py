"""What every server loads alike, whatever its settings and database. See forking.py.

Nothing here may read Django's settings, since each fork has its own.
"""

import gc

import django.contrib.admin  # noqa: F401
import granian  # noqa: F401
import psycopg  # noqa: F401

from hintsite.language import glossary, languages
from hintsite.language.topics import TopicMatcher
from tests.support import shipped

languages.identifier()
glossary.load_all()
matcher = TopicMatcher(shipped.translated_topics())  # While this one lives, the next borrows what it has fitted.
gc.freeze()
