
timezone: America/Bogota
scale: {max: 5, decimals: 1}
late: {percent_per_day: 10}
assignments:
  scale:
    due: 2027-03-09 23:59
    handed_in: {"10": 2027-03-10 08:00, "9": 2027-03-09 08:01, "7": 2027-03-10 08:02, "6": 2027-03-09 08:03}
