extends: zhou-2014
dataset:
  name: dbworld
