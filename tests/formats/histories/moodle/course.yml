
timezone: America/Bogota
scale: {max: 5, decimals: 1}
late: {percent_per_day: 10}
assignments:
  scale:
    due: 2027-03-09 23:59
    handed_in: {"moodle-50": 2027-03-10 08:00, "moodle-49": 2027-03-09 08:01, "moodle-47": 2027-03-10 08:02, "moodle-46": 2027-03-09 08:03}
