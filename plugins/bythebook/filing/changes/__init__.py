"""Changes that a filing's people propose: corrections to rows, adjustments to cells and amendments to checks."""
