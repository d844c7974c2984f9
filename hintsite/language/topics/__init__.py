"""Which hints a message is about. docs/accuracy.md tells the method in words."""

from hintsite.language.topics.matcher import TopicMatch, TopicMatcher
from hintsite.language.topics.topic import Topic, check_example

__all__ = ["Topic", "TopicMatch", "TopicMatcher", "check_example"]
