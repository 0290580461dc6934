name: returns
profile: bythebook

flags:
  send_anonymous_usage_stats: false

models:
  returns:
    +contract: {enforced: true}
    staging:
      +materialized: view
    facts:
      +materialized: table
