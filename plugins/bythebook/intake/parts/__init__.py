"""Which files of a delivery make a table, and how they are read as one."""
