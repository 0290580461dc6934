"""What a person sees first: their tasks, the board of forms, and the list of runs."""
