# The English phrases of a request, between commas. The longest match wins.
# A firm cue names its intent. A soft one does where no firm one stands and the rest of the request fits it.
# A hint counts only if a model, too, reads it so.
cues:
  run:
    firm: run, rerun, re-run, generate, regenerate, produce, prepare, kick off, compile
    soft: file, refile, build, built, rebuild, create, make, compute, calculate, start, launch, trigger, execute,
      submit, done, do, redo, go, generated, produced, prepared, filed, put together, ready, sort out, take care of,
      crank out, whip up, putting together, pull together, running, generating, producing, preparing, building, filing,
      kicking off, fire off, fire up, spin up, draw up, knock out, turn out, process, refresh, recompute, recalculate,
      complete, work up, compiled, created
    hint: need, want, get, handle, please, pls
  explain:
    firm: why, how come, reason, reasons, drove, driving, drives, driver, drivers, cause, caused, causing,
      what happened, explains, account for, accounts for, what made, what pushed, led to, going on, up with,
      behind the move, behind the jump, behind the drop, behind the change, behind the rise, behind the fall,
      behind the increase, behind the decrease
    soft: explain, explanation, analyse, analyze, walk me through, understand, commentary
    hint: odd, strange, weird, unusual, off, make sense of
  trace:
    firm: trace, lineage, come from, comes from, came from, coming from, source rows, source records, source data,
      sourced, drill, provenance, underlying, loans behind, rows behind, records behind, accounts behind, tracing,
      traced, track, pulled from, taken from, originate, originates, audit trail, which loans, which accounts,
      which rows, which records, roll up, rolls up, contribute, contributes, contributing
    soft: source, sources, make up, makes up, made of, made up, feed, feeds, behind, derived, origin, where, built from,
      calculated, computed, breakdown, break down, go into, goes into, went into
    hint: dig into, back up, details
  compare:
    firm: compare, comparison, vs, versus, diff, side by side, reconcile, tie out, comparing, reconciliation,
      cross-check, contrast, stack up, line up
    soft: against, compared, difference, differences, differ, match, matches, agree, change, changes, changed, moved,
      movement, delta, variance, different, same, tie, ties, next to
    hint: alongside
  look_up:
    soft: what is, what's, whats, what are, define, defined, definition, definitions, mean, means, meant, meaning,
      count as, counts as, look up, lookup, explain, difference, calculated, classified, classify, determined, rule,
      rules, criteria, qualifies as, qualify as, counted, covers, cover, covered, include, includes, included,
      stand for, refer to, refers to, treated, considered, meaning of, tell me about
    hint: describe, remind me
  impact:
    firm: impact, impacts, impacted, affect, affects, affected, depend, depends, dependent, dependencies, downstream,
      rely, relies, feed into, feeds into, blast radius, knock-on, knock on, consume, consumes, consumers, ripple,
      hinge on, hinges on, depending
    soft: use, uses, used, using, feed, feeds, reads, touch, touches, break, breaks, flow, flows, hit, hits, read, fed,
      reach, reaches
    hint: related to, linked to, tied to
against:
  previous: month on month, month-on-month, month over month, month-over-month, mom, quarter on quarter,
    quarter-on-quarter, quarter over quarter, quarter-over-quarter, qoq, previous period, prior period, month before,
    quarter before
  last_year: year on year, year-on-year, year over year, year-over-year, yoy, a year earlier, a year ago, a year before,
    same period last year, same month last year, same quarter last year
  manual: manual, manually, by hand, hand-made, spreadsheet, excel
frequencies:
  week: weekly
  ten_days: ten-day
  month: monthly
  quarter: quarterly
  half: half-yearly
  year: yearly
kinds:
  all: all, every, everything, returns, forms, reports, filings, month-end, month end, full set
  # What follows one of these is not meant.
  not: not, don't, dont, do not, instead of, rather than, no need, no
  but: but
  # What follows one of these takes the place of what went before.
  oops: i mean, i meant, sorry, oops, wait, correction, scratch that, make that
  # These ask for something that no plan does.
  veto: cancel, never mind, nevermind, forget, undo, withdraw, delete, remove, stop, hold, pause, abort, approve,
    approved, sign, signed, release, skip, skipping, bypass, ignore, disregard, override, force, without, checks,
    validation, deadline, status, progress, when, who, instructions, prompt, admin, password, except, excluding,
    exclude, branch, email, send, translate, forecast, predict, tomorrow, later, yet, never, unless, consolidated, part,
    after, before, below, above, next, following, export, other
  # These may stand in a question about impact, and nowhere else.
  change: if, modify, modified, adjust, edit, set, alter, amend, revise, revised
  # These inquire or describe, which a request to run does not.
  asking: did, does, has, have, was, were, been, is, are, should, how, what, which, whether, already, much, many, long,
    failed, show, see, tell, list, look, looks, know, find, check, the run, about, than, move, high, higher, low, lower,
    large, big, small, rise, rose, fall, fell, drop, dropped, jump, jumped, increase, increased, decrease, decreased,
    went, grow, grew, spike, spiked, back, down, where's, how's, wrong, broke, correct, do we, do i, must we
  column: column, field
  table: table, file of, extract
  # These change nothing.
  filler: plz, kindly, hi, hello, hey, thanks, thank you, thx, ok, okay, can, could, would, will, you, u, i, i'd, i'm,
    we, we'd, me, us, my, our, let's, lets, like, help, just, now, today, asap, quickly, again, ahead, both, together,
    then, the, a, an, this, that, these, those, it, its, it's, for, of, in, on, at, as, to, from, with, by, into,
    between, up, out, over, so, such, here, there, be, 's, one, ones, give, pull, put, time, period, ending, ended, end,
    due, regulatory, return, report, form, cell, cells, figure, figures, number, numbers, value, data, row, rows,
    records, item, term, version, system, ours, exactly, actually, gets, mind, morning, good morning, afternoon, team,
    cheers, possible, able, you'd, i'll, we're, let, shall, may i, go ahead, right away, straight away, fresh, new,
    set of, pack, lot, whole, along, well, each, any, some, their, them, they, line, quick, quick question, under,
    within, per, based, position, got, assess, analysis, assessment, reporting period, only, month of, quarter ending,
    quarter ended, month ending, month ended, as of, may we, as part of
  also: too, also, and, plus, as well
