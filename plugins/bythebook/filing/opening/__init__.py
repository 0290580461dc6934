"""The steps that open a run. They read the project as it stands, and record all that later steps need of it."""
