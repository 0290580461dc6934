# A project with no table and no form yet. The manual's page "File outside China" takes it to a first filing.
format: 1
mode: test
rounding: half_up

regime: plain  # English captions, and no country's conventions
year_end: 12  # the fiscal year's last month

entities:
  - id: bank
    name: The bank
    scope: individual  # or consolidated
    timezone: UTC
    data: data/{period}  # where each period's tables arrive
