"""Turns a document into statements: cleaned, cut into sentences, parsed, and tied to topics."""
