"""Why cells have moved since an earlier period, so that each cause raises one query."""
