extends: zhou-2014
dataset:
  name: webkb
selection:
  reading: {unit_rows: before}
