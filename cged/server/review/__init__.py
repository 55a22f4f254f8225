"""A teacher's review of an essay, apart from how it is stored or sent."""
