"""The tie: whether the branches' figures add up to their head office's, and what is left over."""
