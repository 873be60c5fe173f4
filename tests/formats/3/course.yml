version: 1
title: An invented class
language: en
timezone: America/Bogota
scale: {max: 5, decimals: 1}
slip_days: 1
drop_lowest: 1
late: {percent_per_day: 10, max_percent: 50, grace_minutes: 15}
limits: {call_seconds: 10, submission_seconds: 180, memory_mb: 2048, scratch_mb: 64}
assignments:
  scale:
    due: 2027-03-09 23:59
    weight: 2
    column: Taller 1
    extensions: {"1003": 2027-03-12}
    handed_in: {"1001": 2027-03-11 08:15}
    owners: {"1003": ["1003"]}
    attempts: {"1003": 1}
