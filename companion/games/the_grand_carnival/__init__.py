"""The Grand Carnival: seven rounds of building a fairground, and tricks that bend the scoring."""
