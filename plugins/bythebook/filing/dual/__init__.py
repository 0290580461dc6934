"""Running beside the manual process: comparisons, rulings, and a form's way from gray to official."""
