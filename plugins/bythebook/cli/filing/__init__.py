"""Commands on filings."""
