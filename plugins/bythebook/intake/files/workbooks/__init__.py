"""The formats of workbooks. Each is read into the same sparse sheets."""
