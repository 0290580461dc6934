"""What the rulebook knows: importing it, finding things in it, comparing its versions, and its health."""
