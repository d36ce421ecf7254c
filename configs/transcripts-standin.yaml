extends: zhou-2014
dataset:
  name: transcripts-standin
