"""Sets dbt_project/ up for stock dbt commands, on the tables of one run as one reader may see them."""
