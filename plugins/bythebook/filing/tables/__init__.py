"""Takes in a period's tables: delivered, read, staged and checked. Any workflow that reads tables may use it."""
