"""The review report and the workbooks."""
