"""Help for people, on which no figure rests: search, requests in words, and drafts of forms."""
