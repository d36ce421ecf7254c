extends: nogueira-2015
dataset:
  name: 20newsgroups
