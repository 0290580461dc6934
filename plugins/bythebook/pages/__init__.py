"""What every workflow uses to show itself to people: pages, tables and terminal text."""
