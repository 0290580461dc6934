"""Parquet files: their columns, their timestamps and what they may decode to."""
