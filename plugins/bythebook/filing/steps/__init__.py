"""The steps of a filing, from its plan to its review report. `pipeline` lists them in order."""
