name: returns
profile: bythebook

flags: {send_anonymous_usage_stats: false}

# A fact must be a table with an enforced contract.
models:
  +materialized: table
  +contract: {enforced: true}
