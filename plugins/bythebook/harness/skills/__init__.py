"""Skills: their registry, the plans that call them, and their way from freezing to production."""
