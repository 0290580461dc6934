format: 1
mode: test
rounding: balanced

regime: plain  # English captions, and no country's conventions
year_end: 3  # the fiscal year ends with March
scopes: {solo: solo, group: group-wide}  # the id of each, and what a workbook calls it

entities:
  - id: wharfedale
    name: Wharfedale Building Society
    scope: solo
    timezone: Europe/London
    data: data/{period}
