"""Turns a blank workbook and its checks into a form's files, with the questions that a person must answer."""
