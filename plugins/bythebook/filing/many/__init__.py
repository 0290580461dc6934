"""The runs of many entities for one period: made from one reading of the delivery, side by side."""
