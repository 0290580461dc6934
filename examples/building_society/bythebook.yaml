format: 1
mode: test
rounding: balanced

regime: plain  # English captions, and no country's conventions
year_end: 3  # the fiscal year ends with March
scopes: {solo: society only, group: society and subsidiaries}

entities:
  - id: wharfedale
    name: Wharfedale Building Society
    scope: solo
    timezone: Europe/London
    data: data/{period}
