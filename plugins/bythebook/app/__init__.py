"""The one door: a function for each use case. Each takes the actor first, and holds the rules on who may do what.

The command line, the workbench and the operators parse, call these functions, and show what they return.
"""
