"""From a blank workbook and its checks to the files of a form, with the questions that a person must answer."""
