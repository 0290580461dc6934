"""What every workflow shares: the journal, people's acts, seals and skills. It names no product."""
