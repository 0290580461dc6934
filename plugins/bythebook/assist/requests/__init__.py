"""From a request in words to a plan that a person confirms."""
