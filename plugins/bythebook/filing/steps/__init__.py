"""The steps of a filing, from checking its inputs to diagnosing it. `filing/workflow.py` lists them in order."""
