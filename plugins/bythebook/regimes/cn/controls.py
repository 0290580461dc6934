"""The Chinese that is read in a delivery's file of control totals."""

from bythebook.filing.tables.steps import ControlWords

WORDS = ControlWords(row_counts=("行数", "笔数", "记录数"))
